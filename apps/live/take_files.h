// What record and split share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "hymm/takes.h"

namespace hymm::cli {

/// Saves takes as NAME_001.wav and so on, under numbers that no file has yet.
class TakeFolder {
 public:
  /// Makes the folder if it is missing.
  TakeFolder(std::filesystem::path folder, const std::string& name);

  std::filesystem::path save(const Take& take);

 private:
  std::filesystem::path folder_;
  std::string name_;
  int number_ = 0;
};

/// Tells words from breaths and rustles, which are far fainter.
class UsualLevel {
 public:
  void add(const Take& take);
  bool is_faint(const Take& take) const;

 private:
  std::vector<double> levels_;  // in order
};

double seconds_of(const Take& take);

}  // namespace hymm::cli
