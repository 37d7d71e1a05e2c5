#include "io/row_parser.h"

#include "core/numeric.h"
#include "io/text.h"

namespace hymm::io {

RowParser::RowParser(Table& table)
    : table_(table),
      columns_(find_columns(table)),
      numbers_(columns_.mark),
      values_(columns_.channels.size()),
      least_width_(1 + std::max(columns_.channels.back(), columns_.time)) {}

bool RowParser::next() {
  const bool starts_with_text = columns_.label == 0 || columns_.group == 0 || columns_.id == 0;
  while (table_.next()) {
    const int width = length(table_.cells());
    if (is_remark(table_.cells()[0]) && !(starts_with_text && width >= least_width_)) continue;
    if (width < least_width_) {
      fail_at(table_.name(), table_.line(),
              "has {} cells, but the table has {} columns; complete or remove the row", width,
              columns_.width);
    }
    table_.check_width(columns_.width);
    return true;
  }
  return false;
}

std::span<const float> RowParser::values() {
  const Cells cells = table_.cells();
  for (std::size_t c = 0; c < values_.size(); ++c) {
    const int column = columns_.channels[c];
    if (!numbers_.read_value(cells[column], values_[c])) {
      reject(column, numbers_.objection(cells[column]));
    }
  }
  return values_;
}

double RowParser::time() {
  if (columns_.time < 0) return 0;
  const std::string_view cell = table_.cells()[columns_.time];
  const auto time = numbers_.read_time(cell);
  if (!time && !is_gap(cell)) {
    reject(columns_.time, "is not a time; write seconds, or 2024-01-31T12:00:00.000");
  }
  return time.value_or(kGap);
}

std::vector<double> RowParser::preview_times(std::size_t lines) {
  std::vector<double> times;
  if (columns_.time < 0) return times;
  for (const Table::Row& row : table_.preview(lines)) {
    if (columns_.time >= length(row)) continue;
    if (const auto time = numbers_.read_time(row[columns_.time])) times.push_back(*time);
  }
  return times;
}

void RowParser::reject(int column, std::string_view why) const {
  fail_at(table_.name(), table_.line(), "{} in column {} {}", excerpt(table_.cells()[column]),
          column + 1, why);
}

}  // namespace hymm::io
