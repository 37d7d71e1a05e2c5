#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "evaluation/json.h"

namespace hymm::evaluation {

std::string base64(std::string_view bytes);

/// The examples that a report shows. The first to be asked for get their picture and sound, until
/// a budget is spent; the others keep their names.
class Exhibits {
 public:
  explicit Exhibits(const Evaluation& evaluation) : evaluation_(evaluation) {}

  /// Its index in `to_json`.
  int add(int example);
  Json to_json() const;

 private:
  const Evaluation& evaluation_;
  std::vector<int> examples_;
  std::map<int, int> index_of_example_;
};

}  // namespace hymm::evaluation
