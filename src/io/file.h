#pragma once

#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "hymm/error.h"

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

/// The bytes of a file, of standard input for "-", or from memory. Its errors name it.
/// Views that it gives are valid until it next reads.
class Input {
 public:
  explicit Input(const std::filesystem::path& path);
  Input(std::string bytes, std::string name);
  Input(Descriptor pipe, std::string name) : name_(std::move(name)), descriptor_(std::move(pipe)) {}

  const std::string& name() const { return name_; }
  /// Of the whole. Nothing for a pipe or a device.
  std::optional<std::int64_t> size() const { return size_; }

  /// What has been read, and not yet skipped.
  std::string_view held() const { return {buffer_.data() + skipped_, buffer_.size() - skipped_}; }
  void skip(std::size_t count) { skipped_ += count; }
  /// Holds what one more read gives, which from a pipe is what has arrived. False at the end.
  bool read_more() { return read(kBlockBytes); }
  /// Reads until at least `count` bytes are held, or to the end.
  std::string_view hold(std::size_t count);
  /// Reads to the end. A regular file is measured against the limit before it is read.
  std::string_view hold_all(std::int64_t most_bytes);
  /// A regular file that is better not held whole, from its start, for a decoder that does its own
  /// reading; else nothing.
  Descriptor rewound_if_large() const;
  /// Throws if the whole is known to be larger than this.
  void check_size(std::int64_t most_bytes) const;

 private:
  static constexpr std::size_t kBlockBytes = 1 << 16;

  bool read(std::size_t most);

  std::string name_;
  Descriptor descriptor_;
  std::optional<std::int64_t> size_;
  std::int64_t bytes_read_ = 0;
  std::string buffer_;
  std::size_t skipped_ = 0;
};

/// Runs `read`, and puts the file's name before any error that lacks it.
template <class Read>
auto naming_errors(const std::string& name, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with(name + ':')) throw;
    throw Error(name + ": " + error.what());
  }
}

/// Returns false, with `errno` set, if not all of it could be written.
bool write_all(int descriptor, std::string_view bytes);
/// Throws Error now if replace_file could not write `path`.
void check_writable(const std::filesystem::path& path);

/// What `errno` says, in words.
std::string last_system_error();

}  // namespace hymm::io
