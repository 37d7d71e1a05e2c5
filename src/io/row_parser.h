#pragma once

#include <span>
#include <vector>

#include "io/columns.h"

namespace hymm::io {

/// Turns the rows of a table into numbers.
class RowParser {
 public:
  explicit RowParser(Table& table);

  const Columns& columns() const { return columns_; }
  /// Moves the table to its next row of data. False at the end.
  bool next();
  /// Of the current row, a value per channel and NaN for a gap. Valid until the next call.
  std::span<const float> values();
  /// Of the current row, in the column's own unit. NaN for a gap, and 0 without a time column.
  double time();
  /// As `time`, for the next rows, less those that have none.
  std::vector<double> preview_times(std::size_t lines);

 private:
  [[noreturn]] void reject(int column, std::string_view why) const;

  Table& table_;
  Columns columns_;
  NumberReader numbers_;
  std::vector<float> values_;
  int least_width_ = 0;
};

}  // namespace hymm::io
