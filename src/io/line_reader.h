#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "core/fail.h"
#include "io/file.h"

namespace hymm::io {

template <class... Args>
[[noreturn]] void fail_at(std::string_view file, std::int64_t line,
                          fmt::format_string<Args...> message, Args&&... args) {
  fail("{}: line {}: {}", file, line, fmt::format(message, std::forward<Args>(args)...));
}

/// The lines of UTF-8 text, or of UTF-16 text with a byte-order mark, less the blank ones. They may
/// end in LF, CRLF or CR. From a pipe, a line comes out as soon as it has arrived.
class LineReader {
 public:
  struct Line {
    std::string text;
    std::int64_t number = 0;
  };

  explicit LineReader(Input input);

  const std::string& name() const { return input_.name(); }

  /// Valid until the next call of this or `peek`.
  std::optional<std::string_view> next();
  /// Of the line that `next` gave last, from 1.
  std::int64_t number() const { return number_; }
  /// A line still to come, or null past the end. Valid until `next` takes it.
  const Line* peek(std::size_t ahead);

 private:
  std::optional<std::string_view> scan();
  std::optional<std::string_view> scan_filled();

  Input input_;
  bool after_return_ = false;
  std::int64_t scanned_ = 0;
  std::int64_t number_ = 0;
  std::deque<Line> peeked_;
  std::string taken_;
};

}  // namespace hymm::io
