#pragma once

#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

namespace hymm::io {

/// Owns a file descriptor; a negative one is none.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

/// A file open for reading, or standard input for "-". Its errors name it.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);

  const std::string& name() const { return name_; }
  /// Nothing for a pipe or a device.
  std::optional<std::int64_t> size() const { return size_; }

  /// Appends what one read gives, which from a pipe is what has arrived. False at the end.
  bool append_some(std::string& bytes, std::size_t most);
  /// Appends until `bytes` holds `size` bytes or the file ends.
  void fill(std::string& bytes, std::size_t size);
  /// Appends all that is left. A regular file is measured against the limit before it is read.
  void append_rest(std::string& bytes, std::int64_t most_bytes);
  /// Throws if the file is known to hold more than `most_bytes`.
  void check_size(std::int64_t most_bytes) const;

 private:
  std::string name_;
  Descriptor descriptor_;
  std::optional<std::int64_t> size_;
  std::int64_t position_ = 0;
};

/// The whole of a file, or of standard input for "-". Throws Error, naming the file, if it cannot
/// be read or holds more than `most_bytes`; a regular file is measured before it is read.
std::string read_file(const std::filesystem::path& path, std::int64_t most_bytes);

/// Returns false, with `errno` set, if not all of it could be written.
bool write_all(int descriptor, std::string_view bytes);
/// Throws Error now if replace_file could not write `path`.
void check_writable(const std::filesystem::path& path);

/// What `errno` says, in words.
std::string last_system_error();

}  // namespace hymm::io
