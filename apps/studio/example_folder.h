#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "hymm/data.h"

namespace hymm::studio {

struct FolderListing {
  struct Class {
    std::string label;
    std::vector<std::string> examples;  ///< their names within the class, the oldest first
  };

  std::vector<Class> classes;
  std::string kind;   ///< "sound", "picture" or "series"; empty until there is an example
  std::string stamp;  ///< changes whenever the examples do
};

/// A folder of class folders, as `hymm train` reads it. Nothing here writes outside it, replaces a
/// file or deletes one. The disk is the only state, so other programs may change it too.
/// Threads may share it.
class ExampleFolder {
 public:
  /// Makes the folder if it is missing.
  ExampleFolder(const std::filesystem::path& root, ReadOptions options);

  const std::filesystem::path& root() const { return root_; }
  FolderListing list() const;
  Dataset dataset() const;
  Signal read(const std::string& label, const std::string& name) const;
  Signal decode(std::string_view bytes, std::string_view name) const;

  void add_class(const std::string& label);
  void rename_class(const std::string& label, const std::string& new_label);
  /// These two make the class if it is new, and return the name that the example got there.
  std::string add(const std::string& label, const std::string& name, std::string_view bytes);
  std::string relabel(const std::string& label, const std::string& name,
                      const std::string& new_label);

  /// Sets an example aside, or the whole class if `name` is empty. Returns a ticket for `restore`.
  std::string remove(const std::string& label, const std::string& name);
  void restore(const std::string& ticket);

 private:
  using Path = std::filesystem::path;

  std::string kind() const;
  Path class_path(const std::string& label) const;
  Path existing_path(const std::string& label, const std::string& name) const;
  void check_inside(const Path& folder) const;
  void make_folder(const Path& folder) const;
  Path move_to_free_name(const Path& from, const Path& wanted) const;

  Path root_;
  ReadOptions options_;
  mutable std::mutex mutex_;
};

}  // namespace hymm::studio
