#include "io/file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "core/fail.h"

namespace hymm::io {

std::string last_system_error() { return std::generic_category().message(errno); }

Input::Input(const std::filesystem::path& path) {
  const bool standard_input = path.native() == "-";
  name_ = standard_input ? "standard input" : path.native();
  descriptor_ = Descriptor(standard_input ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                          : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!descriptor_ || ::fstat(descriptor_.get(), &status) != 0) {
    fail("{}: cannot be opened ({}); check the path", name_, last_system_error());
  }
  if (S_ISDIR(status.st_mode)) fail("{}: is a folder; name a file", name_);
  if (S_ISREG(status.st_mode) && status.st_size > 0) size_ = status.st_size;
}

Input::Input(std::string bytes, std::string name)
    : name_(std::move(name)),
      size_(bytes.size()),
      bytes_read_(std::ssize(bytes)),
      buffer_(std::move(bytes)) {}

bool Input::read(std::size_t most) {
  most = size_ ? std::min<std::size_t>(most, *size_ - bytes_read_) : kBlockBytes;
  if (most == 0) return false;
  buffer_.erase(0, std::exchange(skipped_, 0));
  const std::size_t before = buffer_.size();
  buffer_.resize(before + most);
  ssize_t count = 0;
  do {
    count = ::read(descriptor_.get(), buffer_.data() + before, most);
  } while (count < 0 && errno == EINTR);
  if (count < 0) fail("{}: cannot be read ({}); check the file", name_, last_system_error());
  buffer_.resize(before + count);
  bytes_read_ += count;
  if (count == 0) size_ = bytes_read_;  // a terminal would otherwise wait for more
  return count > 0;
}

std::string_view Input::hold(std::size_t count) {
  while (held().size() < count && read(std::max(count - held().size(), kBlockBytes))) {
  }
  return held();
}

std::string_view Input::hold_all(std::int64_t most_bytes) {
  check_size(most_bytes);
  hold(most_bytes + 1);
  check_size(most_bytes);
  return held();
}

Descriptor Input::rewound_if_large() const {
  constexpr std::int64_t kLarge = 1 << 20;
  if (size_.value_or(0) < kLarge || ::lseek(descriptor_.get(), 0, SEEK_SET) != 0) {
    return Descriptor();
  }
  return Descriptor(::fcntl(descriptor_.get(), F_DUPFD_CLOEXEC, 0));
}

void Input::check_size(std::int64_t most_bytes) const {
  if (size_.value_or(bytes_read_) > most_bytes) {
    fail("{}: is larger than the limit of {} MiB; use a smaller file", name_, most_bytes >> 20);
  }
}

}  // namespace hymm::io
