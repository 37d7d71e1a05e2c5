#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace hymm::io {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

/// What a folder holds, in byte order, less what systems and people leave beside examples. Those
/// are added to `ignored`.
std::vector<FolderEntry> list_folder(const std::filesystem::path& folder, int& ignored);

/// The files under a folder, depth first, as list_folder gives them.
class FolderWalk {
 public:
  FolderWalk(const std::filesystem::path& folder, int& ignored);

  /// Throws Error for a folder that cannot be listed, and can go on after that.
  std::optional<std::filesystem::path> next();

 private:
  struct Level {
    std::filesystem::path folder;
    std::vector<FolderEntry> entries;
    std::size_t done = 0;
  };

  void enter(const std::filesystem::path& folder);

  int& ignored_;
  std::vector<Level> levels_;
};

}  // namespace hymm::io
