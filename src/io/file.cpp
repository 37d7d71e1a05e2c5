#include "io/file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "core/fail.h"

namespace hymm::io {

std::string last_system_error() { return std::generic_category().message(errno); }

InputFile::InputFile(const std::filesystem::path& path) {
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

bool InputFile::append_some(std::string& bytes, std::size_t most) {
  if (size_) most = std::min<std::size_t>(most, *size_ - position_);
  if (most == 0) return false;
  const std::size_t held = bytes.size();
  bytes.resize(held + most);
  ssize_t count = 0;
  do {
    count = ::read(descriptor_.get(), bytes.data() + held, most);
  } while (count < 0 && errno == EINTR);
  if (count < 0) fail("{}: cannot be read ({}); check the file", name_, last_system_error());
  bytes.resize(held + count);
  position_ += count;
  return count > 0;
}

void InputFile::fill(std::string& bytes, std::size_t size) {
  constexpr std::size_t kPipeBytes = 1 << 16;
  while (bytes.size() < size) {
    const std::size_t wanted = size - bytes.size();
    if (!append_some(bytes, size_ ? wanted : std::min(wanted, kPipeBytes))) return;
  }
}

void InputFile::append_rest(std::string& bytes, std::int64_t most_bytes) {
  check_size(most_bytes);
  fill(bytes, most_bytes + 1);
  check_size(most_bytes);
}

void InputFile::check_size(std::int64_t most_bytes) const {
  if (size_.value_or(position_) > most_bytes) {
    fail("{}: is larger than the limit of {} MiB; use a smaller file", name_, most_bytes >> 20);
  }
}

std::string read_file(const std::filesystem::path& path, std::int64_t most_bytes) {
  std::string bytes;
  InputFile(path).append_rest(bytes, most_bytes);
  return bytes;
}

}  // namespace hymm::io
