#include "studio/example_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "hymm/files.h"
#include "studio/refusal.h"

namespace hymm::studio {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRemovedFolder = ".removed";
/// File systems take 255 bytes; the rest is room for a number and a temporary suffix.
constexpr std::size_t kLongestName = 200;

std::string kind_of(const Signal& signal) {
  constexpr std::array kKinds{"sound", "picture", "series"};
  return kKinds.at(signal.index());
}

std::string safe_name(const std::string& text, std::string_view what) {
  if (text.empty()) throw Error(fmt::format("the {} is empty; give one", what));
  std::string name = folder_name_of(text);
  if (name.size() > kLongestName) throw Error(fmt::format("the {} is too long; shorten it", what));
  return name;
}

/// "a.wav", then "a-2.wav", "a-3.wav" and so on.
fs::path numbered(const fs::path& path, int number) {
  if (number == 1) return path;
  return path.parent_path() /
         fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string());
}

bool is_taken(const fs::path& path) { return exists(symlink_status(path)); }

/// The files that training would read, with the time of their last change, the oldest first.
std::set<std::pair<fs::file_time_type, fs::path>> dated_examples(const fs::path& folder) {
  std::set<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::path& path : example_files(folder)) {
    std::error_code broken_link;
    files.emplace(last_write_time(path, broken_link), path);
  }
  return files;
}

}  // namespace

ExampleFolder::ExampleFolder(const Path& root, ReadOptions options) : options_(std::move(options)) {
  std::error_code error;
  create_directories(root, error);
  if (!is_directory(root)) {
    throw Error(fmt::format("{}: cannot be the studio's folder ({}); name another", root.string(),
                            error.message()));
  }
  root_ = canonical(root);
}

FolderListing ExampleFolder::list() const {
  const std::lock_guard lock(mutex_);
  FolderListing listing{.kind = kind()};
  std::size_t stamp = 0;
  for (const Path& folder : class_folders(root_)) {
    listing.classes.push_back({label_of_folder(folder.filename().string())});
    for (const auto& [time, path] : dated_examples(folder)) {
      listing.classes.back().examples.push_back(path.lexically_relative(folder).string());
      stamp += std::hash<std::string>()(
          fmt::format("{} {}", path.string(), time.time_since_epoch().count()));
    }
  }
  listing.stamp = fmt::format("{:x}", stamp);
  return listing;
}

Dataset ExampleFolder::dataset() const {
  const std::lock_guard lock(mutex_);
  return read_dataset(root_, options_);
}

Signal ExampleFolder::read(const std::string& label, const std::string& name) const {
  return read_signal(existing_path(label, name), options_);
}

Signal ExampleFolder::decode(std::string_view bytes, std::string_view name) const {
  return decode_signal(bytes, name, options_);
}

void ExampleFolder::add_class(const std::string& label) {
  const std::lock_guard lock(mutex_);
  const Path folder = class_path(label);
  if (is_taken(folder)) throw Refusal(Refusal::conflict, "that name is taken; choose another");
  make_folder(folder);
}

void ExampleFolder::rename_class(const std::string& label, const std::string& new_label) {
  const std::lock_guard lock(mutex_);
  const Path folder = class_path(new_label);
  if (is_taken(folder)) throw Refusal(Refusal::conflict, "that name is taken; choose another");
  fs::rename(existing_path(label, ""), folder);
}

std::string ExampleFolder::add(const std::string& label, const std::string& name,
                               std::string_view bytes) {
  const std::string file_name = safe_name(name, "file name");
  const std::string new_kind = kind_of(decode(bytes, name));
  const std::lock_guard lock(mutex_);
  if (const std::string old_kind = kind(); !old_kind.empty() && old_kind != new_kind) {
    throw Error(
        fmt::format("{}: this is a {}, but each other example is a {}; a model takes one kind",
                    name, new_kind, old_kind));
  }
  const Path folder = class_path(label);
  make_folder(folder);
  Path path = folder / file_name;
  for (int number = 2; !create_file(path, bytes); ++number)
    path = numbered(folder / file_name, number);
  if (std::ranges::count(example_files(folder), path) == 0) {
    fs::remove(path);
    throw Error(fmt::format("{}: training would ignore a file of this name; rename it", name));
  }
  return path.filename().string();
}

std::string ExampleFolder::relabel(const std::string& label, const std::string& name,
                                   const std::string& new_label) {
  const std::lock_guard lock(mutex_);
  const Path from = existing_path(label, name);
  return move_to_free_name(from, class_path(new_label) / from.filename()).filename().string();
}

std::string ExampleFolder::remove(const std::string& label, const std::string& name) {
  const std::lock_guard lock(mutex_);
  const Path from = existing_path(label, name);
  int ticket = 1;
  while (is_taken(root_ / kRemovedFolder / std::to_string(ticket))) ++ticket;
  const Path shelf = root_ / kRemovedFolder / std::to_string(ticket);
  move_to_free_name(from, shelf / from.lexically_relative(root_));
  return std::to_string(ticket);
}

void ExampleFolder::restore(const std::string& ticket) {
  const std::lock_guard lock(mutex_);
  const Path shelf = root_ / kRemovedFolder / safe_name(ticket, "ticket");
  if (!is_directory(shelf) || is_empty(shelf)) {
    throw Refusal(Refusal::not_found, "there is nothing to restore under that ticket");
  }
  check_inside(shelf);
  std::vector<Path> folders;
  for (const fs::directory_entry& entry :
       std::vector(fs::recursive_directory_iterator(shelf), fs::recursive_directory_iterator())) {
    const Path home = root_ / entry.path().lexically_relative(shelf);
    if (is_directory(entry.symlink_status())) {
      make_folder(home);
      folders.push_back(entry.path());
    } else {
      move_to_free_name(entry.path(), home);
    }
  }
  // The empty shelf stays, so that its ticket is not given out again.
  for (; !folders.empty(); folders.pop_back()) fs::remove(folders.back());
}

std::string ExampleFolder::kind() const {
  for (const Path& folder : class_folders(root_)) {
    for (const Path& path : example_files(folder)) {
      try {
        return kind_of(read_signal(path, options_));
      } catch (const Error&) {
        continue;  // training names the damaged files
      }
    }
  }
  return "";
}

fs::path ExampleFolder::class_path(const std::string& label) const {
  // A folder that was made by other means may spell its label another way.
  for (const Path& folder : class_folders(root_)) {
    if (label_of_folder(folder.filename().string()) == label) return folder;
  }
  return root_ / safe_name(label, "class name");
}

fs::path ExampleFolder::existing_path(const std::string& label, const std::string& name) const {
  Path folder = class_path(label);
  const Path relative(name);
  const bool stays_inside = relative.is_relative() && name.find('\0') == std::string::npos &&
                            std::ranges::count(relative, Path("..")) == 0;
  if (name.empty() && is_directory(folder)) return folder;
  if (stays_inside && is_regular_file(folder / relative)) return folder / relative;
  throw Refusal(Refusal::not_found, "that class or example is not in the folder; reload the page");
}

void ExampleFolder::check_inside(const Path& folder) const {
  if (*weakly_canonical(folder).lexically_relative(root_).begin() == "..") {
    throw Refusal(Refusal::forbidden,
                  fmt::format("{}: a link leads out of the studio's folder, where it changes "
                              "nothing; copy the files in",
                              folder.lexically_relative(root_).string()));
  }
}

void ExampleFolder::make_folder(const Path& folder) const {
  check_inside(folder);
  create_directories(folder);
}

fs::path ExampleFolder::move_to_free_name(const Path& from, const Path& wanted) const {
  check_inside(from.parent_path());
  make_folder(wanted.parent_path());
  int number = 1;
  while (is_taken(numbered(wanted, number))) ++number;
  fs::rename(from, numbered(wanted, number));
  return numbered(wanted, number);
}

}  // namespace hymm::studio
