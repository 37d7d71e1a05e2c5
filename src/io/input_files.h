#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/folder.h"

namespace hymm::io {

/// The files that a list of files and folders stands for, in order.
class InputFiles {
 public:
  struct File {
    std::filesystem::path path;
    bool in_folder = false;
    std::string fault;  ///< of a folder that is empty or cannot be listed, which `path` then is
  };

  /// `ignored` is as in list_folder.
  InputFiles(std::vector<std::filesystem::path> inputs, int& ignored);

  std::optional<File> next();

 private:
  std::optional<File> next_or_throw();

  std::vector<std::filesystem::path> inputs_;
  int& ignored_;
  std::size_t inputs_taken_ = 0;
  std::optional<FolderWalk> walk_;
  std::int64_t files_in_folder_ = 0;
};

}  // namespace hymm::io
