#include "hymm/files.h"
#include "io/folder.h"

namespace hymm {

std::vector<std::filesystem::path> class_folders(const std::filesystem::path& root) {
  int ignored = 0;
  std::vector<std::filesystem::path> folders;
  for (const io::FolderEntry& entry : io::list_folder(root, ignored)) {
    if (entry.is_folder) folders.push_back(root / entry.name);
  }
  return folders;
}

std::vector<std::filesystem::path> example_files(const std::filesystem::path& class_folder) {
  int ignored = 0;
  std::vector<std::filesystem::path> files;
  io::FolderWalk walk(class_folder, ignored);
  while (auto path = walk.next()) files.push_back(std::move(*path));
  return files;
}

}  // namespace hymm
