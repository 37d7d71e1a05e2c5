#pragma once

#include <string>
#include <vector>

#include "io/cell_splitter.h"
#include "io/line_reader.h"

namespace hymm::io {

/// The header and then the rows of delimited text, in whatever dialect it has.
class Table {
 public:
  using Row = std::vector<std::string>;

  explicit Table(LineReader lines);

  const std::string& name() const { return lines_.name(); }
  char delimiter() const { return splitter_.delimiter(); }
  /// As written; empty when the table has none.
  const Row& header() const { return header_; }
  /// The column of this lower-case name, whatever its case in the header, or -1.
  int column(std::string_view name) const;

  /// Moves to the next row that is neither empty nor a repeat of the header. False at the end.
  bool next();
  Cells cells() const { return splitter_.cells(); }
  std::int64_t line() const { return line_; }
  /// A cell of this row that is used as text, and so must be UTF-8. Empty if there is no such cell.
  std::string_view text(int column) const;
  /// Throws if this row has anything past `width` cells.
  void check_width(std::size_t width) const;

  /// Copies of the rows to come, from at most `lines` lines; `next` will still give them.
  std::vector<Row> preview(std::size_t lines);

 private:
  bool is_filler(Cells cells) const;

  LineReader lines_;
  CellSplitter splitter_{','};
  Row header_;
  std::int64_t line_ = 0;
};

}  // namespace hymm::io
