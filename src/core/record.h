#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "hymm/matrix.h"

namespace hymm {

/// The saved form of a stage: named numbers, text, tensors and further records.
/// A record may come from a damaged file, so every getter checks, and throws Error.
class Record {
 public:
  using Value =
      std::variant<double, std::string, std::vector<std::string>, Matrix, std::vector<Record>>;
  using Fields = std::map<std::string, Value, std::less<>>;
  /// As a dimension: whatever the tensor has, from 1 up.
  static constexpr int kAny = -1;

  Record() = default;
  /// Starts a record whose field "type" names the stage, for whoever loads it.
  explicit Record(std::string_view type);

  Record& set(std::string_view key, double value);
  Record& set(std::string_view key, std::string value);
  Record& set(std::string_view key, std::vector<std::string> value);
  Record& set(std::string_view key, Matrix value);
  Record& set(std::string_view key, const std::vector<float>& value);
  Record& set(std::string_view key, const std::vector<int>& value);
  Record& set(std::string_view key, Record value);
  Record& set(std::string_view key, std::vector<Record> value);

  bool has(std::string_view key) const { return fields_.contains(key); }
  const std::string& type() const { return text("type"); }
  double number(std::string_view key, double lowest = -1e38, double highest = 1e38) const;
  int integer(std::string_view key, int lowest, int highest) const;
  bool flag(std::string_view key) const { return integer(key, 0, 1) == 1; }
  const std::string& text(std::string_view key) const;
  const std::vector<std::string>& texts(std::string_view key) const;
  const Matrix& matrix(std::string_view key, int rows = kAny, int cols = kAny) const;
  std::vector<float> floats(std::string_view key, int size = kAny) const;
  std::vector<int> integers(std::string_view key, int size, int lowest, int highest) const;
  const Record& child(std::string_view key) const;
  const std::vector<Record>& children(std::string_view key) const;

  const Fields& fields() const { return fields_; }

 private:
  template <class T>
  const T& get(std::string_view key) const;
  Record& put(std::string_view key, Value value);

  Fields fields_;
};

/// Throws the Error of a damaged model unless `holds`; `what` says what ought to be true.
void check_loaded(bool holds, std::string_view what);

}  // namespace hymm
