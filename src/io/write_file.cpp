// Writing files so that no failure leaves half of one.
#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>

#include "core/fail.h"
#include "hymm/files.h"
#include "io/file.h"

namespace hymm {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& path) {
  fail("{}: cannot be written ({}); choose another place", path.native(), io::last_system_error());
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// Writing through a symbolic link changes the file that it points to, and keeps the link.
fs::path behind_links(const fs::path& path) {
  std::error_code missing;
  const fs::path target = fs::canonical(path, missing);
  return missing ? path : target;
}

/// A hidden file beside `destination`, which is gone afterwards unless it was renamed.
class Draft {
 public:
  explicit Draft(fs::path destination) : destination_(std::move(destination)) {
    for (int attempt = 0; !file_; ++attempt) {
      path_ = folder_of(destination_) / fmt::format(".hymm-{}-{}.tmp", ::getpid(), attempt);
      file_ = io::Descriptor(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
      if (!file_ && errno != EEXIST) fail_to_write(destination_);
    }
  }
  Draft(const Draft&) = delete;
  ~Draft() {
    if (!path_.empty()) ::unlink(path_.c_str());
  }

  void set_permissions(mode_t mode) const { ::fchmod(file_.get(), mode & 0777); }

  void write(std::string_view bytes) const {
    if (!io::write_all(file_.get(), bytes) || ::fsync(file_.get()) != 0) {
      fail_to_write(destination_);
    }
  }

  void replace_destination() {
    if (std::rename(path_.c_str(), destination_.c_str()) != 0) fail_to_write(destination_);
    path_.clear();
  }

  bool become_new_destination() {
    if (::link(path_.c_str(), destination_.c_str()) == 0) return true;
    // FAT and some network file systems have no hard links.
    if (errno == EEXIST || ::access(destination_.c_str(), F_OK) == 0) return false;
    replace_destination();
    return true;
  }

 private:
  fs::path destination_;
  fs::path path_;
  io::Descriptor file_;
};

}  // namespace

bool io::write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

void io::check_writable(const fs::path& path) {
  const bool exists = ::access(path.c_str(), F_OK) == 0;
  if (exists && ::access(path.c_str(), W_OK) != 0) fail_to_write(path);
  if (::access(folder_of(behind_links(path)).c_str(), W_OK | X_OK) != 0) fail_to_write(path);
}

void replace_file(const fs::path& path, std::string_view bytes) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {  // a pipe or a device is written to, never replaced
    const io::Descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file || !io::write_all(file.get(), bytes)) fail_to_write(path);
    return;
  }
  io::check_writable(path);
  Draft draft(behind_links(path));
  if (exists) draft.set_permissions(old.st_mode);
  draft.write(bytes);
  draft.replace_destination();
}

bool create_file(const fs::path& path, std::string_view bytes) {
  Draft draft(path);
  draft.write(bytes);
  return draft.become_new_destination();
}

}  // namespace hymm
