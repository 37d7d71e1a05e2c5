#include "io/line_reader.h"

#include "core/limits.h"
#include "io/text.h"

namespace hymm::io {
namespace {

std::size_t find_line_end(std::string_view text, std::size_t from = 0) {
  // Bounded, so that a file with only one kind of line end is not searched to its end for the
  // other.
  constexpr std::size_t kWindow = 256;
  for (std::size_t at = from; at < text.size(); at += kWindow) {
    const std::string_view window = text.substr(at, kWindow);
    const std::size_t feed = window.find('\n');
    const std::size_t end = std::min(feed, window.substr(0, feed).find('\r'));
    if (end != std::string_view::npos) return at + end;
  }
  return std::string_view::npos;
}

}  // namespace

LineReader::LineReader(Input input) : input_(std::move(input)) {
  if (is_one_of(input_.hold(2).substr(0, 2), {"\xFF\xFE", "\xFE\xFF"})) {
    auto text = to_utf8(input_.hold_all(limits::kFileBytes / 2), "UTF-16");
    if (!text) fail("{}: is damaged UTF-16 text; save it as UTF-8", name());
    input_ = Input(std::move(*text), name());
  }
}

std::optional<std::string_view> LineReader::scan() {
  if (std::exchange(after_return_, false) && input_.hold(1).starts_with('\n')) input_.skip(1);
  std::size_t end = find_line_end(input_.held());
  while (end == std::string_view::npos) {
    const std::size_t searched = input_.held().size();
    if (searched > limits::kLineBytes) {
      fail_at(name(), scanned_ + 1, "is longer than the limit of {} MiB; write a row per step",
              limits::kLineBytes >> 20);
    }
    if (!input_.read_more()) break;
    end = find_line_end(input_.held(), searched);
  }
  const std::string_view held = input_.held();
  if (held.empty()) return std::nullopt;
  const std::string_view line = held.substr(0, end);
  after_return_ = end < held.size() && held[end] == '\r';
  input_.skip(std::min(line.size() + 1, held.size()));
  ++scanned_;
  return line;
}

std::optional<std::string_view> LineReader::scan_filled() {
  while (auto line = scan()) {
    // Files that were joined each keep their byte-order mark, and DOS ends a file with Ctrl-Z.
    if (line->starts_with("\xEF\xBB\xBF")) line->remove_prefix(3);
    if (!trim(*line).empty() && *line != "\x1A") return line;
  }
  return std::nullopt;
}

std::optional<std::string_view> LineReader::next() {
  if (peeked_.empty()) {
    const auto line = scan_filled();
    number_ = scanned_;
    return line;
  }
  taken_ = std::move(peeked_.front().text);
  number_ = peeked_.front().number;
  peeked_.pop_front();
  return taken_;
}

const LineReader::Line* LineReader::peek(std::size_t ahead) {
  while (peeked_.size() <= ahead) {
    const auto line = scan_filled();
    if (!line) return nullptr;
    peeked_.push_back({std::string(*line), scanned_});
  }
  return &peeked_[ahead];
}

}  // namespace hymm::io
