#include "io/cell_splitter.h"

#include <csv.h>

#include "core/limits.h"
#include "io/text.h"

namespace hymm::io {
namespace {

/// Past any table that is accepted. Cells beyond it are dropped, so that they cost no memory.
constexpr std::size_t kMostCells = 2 * limits::kChannels;

}  // namespace

void CellSplitter::FreeParser::operator()(csv_parser* parser) const {
  csv_free(parser);
  delete parser;
}

bool CellSplitter::split(std::string_view line) {
  cells_.clear();
  if (delimiter_ == kSpaces) {
    split_at_spaces(line);
    return true;
  }
  if (line.find('"') != std::string_view::npos) {
    unquoted_.clear();
    if (!row_ended_) parser_.reset();
    return extend(line);
  }
  for (;;) {
    const std::size_t end = line.find(delimiter_);
    const std::string_view cell = trim(line.substr(0, end));
    cells_.emplace_back(cell.data(), cell.size());
    if (end == std::string_view::npos || cells_.size() == kMostCells) return true;
    line.remove_prefix(end + 1);
  }
}

bool CellSplitter::extend(std::string_view line) {
  if (!parser_) {
    parser_.reset(new csv_parser);
    csv_init(parser_.get(), 0);
    csv_set_delim(parser_.get(), delimiter_);
  }
  csv_set_blk_size(parser_.get(), line.size() + 2);  // it grows its buffer by this much at a time
  const auto on_cell = [](void* text, std::size_t size, void* self) {
    auto& cells = static_cast<CellSplitter*>(self)->unquoted_;
    if (cells.size() < kMostCells) cells.emplace_back(static_cast<const char*>(text), size);
  };
  const auto on_row = [](int /*end*/, void* self) {
    static_cast<CellSplitter*>(self)->row_ended_ = true;
  };
  row_ended_ = false;
  csv_parse(parser_.get(), line.data(), line.size(), on_cell, on_row, this);
  csv_parse(parser_.get(), "\n", 1, on_cell, on_row, this);
  if (row_ended_) {
    for (const std::string& cell : unquoted_) cells_.push_back(trim(cell));
  }
  return row_ended_;
}

void CellSplitter::split_at_spaces(std::string_view line) {
  for (line = trim(line); !line.empty() && cells_.size() < kMostCells; line = trim(line)) {
    const std::size_t closing = line[0] == '"' ? line.find('"', 1) : std::string_view::npos;
    const bool quoted = closing != std::string_view::npos;
    const std::size_t end = quoted ? closing + 1 : std::min(line.find_first_of(" \t"), line.size());
    cells_.push_back(quoted ? line.substr(1, closing - 1) : line.substr(0, end));
    line.remove_prefix(end);
  }
}

}  // namespace hymm::io
