#include "io/line_reader.h"

#include "core/limits.h"
#include "io/text.h"

namespace hymm::io {
namespace {

constexpr std::size_t kTextBlockBytes = 1 << 16;

std::size_t find_line_end(std::string_view text) {
  // Bounded, so that a file with only one kind of line end is not searched to its end for the
  // other.
  constexpr std::size_t kWindow = 256;
  for (std::size_t at = 0; at < text.size(); at += kWindow) {
    const std::string_view window = text.substr(at, kWindow);
    const std::size_t feed = window.find('\n');
    const std::size_t end = std::min(feed, window.substr(0, feed).find('\r'));
    if (end != std::string_view::npos) return at + end;
  }
  return std::string_view::npos;
}

}  // namespace

LineReader::LineReader(std::string text, std::string name)
    : name_(std::move(name)), buffer_(std::move(text)) {
  decode_start();
}

LineReader::LineReader(InputFile file, std::string start)
    : name_(file.name()), file_(std::move(file)), buffer_(std::move(start)) {
  file_->fill(buffer_, 3);
  decode_start();
}

void LineReader::decode_start() {
  if (buffer_.starts_with("\xEF\xBB\xBF")) position_ = 3;
  if (buffer_.starts_with("\xFF\xFE") || buffer_.starts_with("\xFE\xFF")) {
    if (file_) file_->append_rest(buffer_, limits::kFileBytes / 4);
    auto text = to_utf8(buffer_, "UTF-16");
    if (!text) fail("{}: is damaged UTF-16 text; save it as UTF-8", name_);
    buffer_ = std::move(*text);
  }
}

bool LineReader::refill() {
  buffer_.erase(0, std::exchange(position_, 0));
  if (buffer_.size() > limits::kLineBytes) {
    fail_at(name_, scanned_ + 1, "is longer than the limit of {} MiB; write a row per step",
            limits::kLineBytes >> 20);
  }
  return file_ && file_->append_some(buffer_, kTextBlockBytes);
}

std::optional<std::string_view> LineReader::scan() {
  const auto rest = [this] { return std::string_view(buffer_).substr(position_); };
  if (std::exchange(after_return_, false) && (!rest().empty() || refill()) && rest()[0] == '\n') {
    ++position_;
  }
  std::size_t size = 0;
  for (;;) {
    if (const std::size_t end = find_line_end(rest().substr(size)); end != std::string::npos) {
      size += end;
      after_return_ = rest()[size] == '\r';
      break;
    }
    size = rest().size();
    if (!refill()) break;
  }
  if (rest().empty()) return std::nullopt;
  const std::string_view line = rest().substr(0, size);
  position_ = std::min(position_ + size + 1, buffer_.size());
  ++scanned_;
  return line;
}

std::optional<std::string_view> LineReader::scan_filled() {
  while (auto line = scan()) {
    // Files that were joined keep their marks, and DOS ends a file with Ctrl-Z.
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
