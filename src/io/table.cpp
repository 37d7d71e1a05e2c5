#include "io/table.h"

#include "core/numeric.h"
#include "io/dialect.h"

#include "io/text.h"

namespace hymm::io {

Table::Table(LineReader lines) : lines_(std::move(lines)) {
  Dialect dialect = find_dialect(lines_);
  splitter_ = CellSplitter(dialect.delimiter);
  header_ = std::move(dialect.header);
  for (std::size_t i = 0; i < dialect.lines_before_rows; ++i) lines_.next();
  if (!std::ranges::all_of(header_, is_utf8)) {
    fail("{}: its header is not UTF-8 text; save it as \"CSV UTF-8\"", name());
  }
}

int Table::column(std::string_view name) const {
  const auto is_it = [&](const std::string& cell) { return equals_lower(cell, name); };
  const auto found = std::ranges::find_if(header_, is_it);
  if (found == header_.end()) return -1;
  if (std::ranges::count_if(header_, is_it) > 1) {
    fail("{}: has two columns named `{}`; rename one", this->name(), name);
  }
  return static_cast<int>(found - header_.begin());
}

bool Table::is_filler(Cells cells) const {
  return std::ranges::all_of(cells, &std::string_view::empty) || std::ranges::equal(cells, header_);
}

bool Table::next() {
  constexpr int kMostLinesInCell = 1'000;
  while (auto text = lines_.next()) {
    line_ = lines_.number();
    for (bool whole = splitter_.split(*text); !whole; whole = splitter_.extend(*text)) {
      text = lines_.next();
      if (!text || lines_.number() > line_ + kMostLinesInCell) {
        fail_at(name(), line_, "a quote is never closed; close it, and double quotes inside it");
      }
    }
    if (!is_filler(cells())) return true;
  }
  return false;
}

std::string_view Table::text(int column) const {
  if (column < 0 || column >= length(cells())) return {};
  const std::string_view cell = cells()[column];
  if (!is_utf8(cell)) {
    fail_at(name(), line_, "{} is not UTF-8 text; save the file as \"CSV UTF-8\"", excerpt(cell));
  }
  if (std::ranges::any_of(cell, [](char c) { return is_control(c) && c != '\t'; })) {
    fail_at(name(), line_, "{} holds a line break or a control character; check its quotes",
            excerpt(cell));
  }
  return cell;
}

void Table::check_width(std::size_t width) const {
  if (cells().size() > width &&
      !std::ranges::all_of(cells().subspan(width), &std::string_view::empty)) {
    fail_at(name(), line_, "has {} cells, but the table has {} columns; quote cells that hold {}",
            cells().size(), width, excerpt(std::string(1, delimiter())));
  }
}

std::vector<Table::Row> Table::preview(std::size_t lines) {
  std::vector<Row> rows;
  rows.reserve(lines);
  CellSplitter splitter(delimiter());
  for (std::size_t i = 0; i < lines; ++i) {
    const LineReader::Line* line = lines_.peek(i);
    if (!line) break;
    if (splitter.split(line->text) && !is_filler(splitter.cells())) {
      rows.emplace_back(splitter.cells().begin(), splitter.cells().end());
    }
  }
  return rows;
}

}  // namespace hymm::io
