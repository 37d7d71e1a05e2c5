// Files that hold series: a table of one, a long table of many, or a UEA .ts file.
#pragma once

#include <string>
#include <vector>

#include "hymm/signal.h"
#include "io/table.h"

namespace hymm::io {

struct SeriesEntry {
  std::string id;
  std::string label;
  std::string group;
  std::int64_t line = 0;  ///< where it starts
  Series series;
  std::string fault;  ///< why this one could not be read, when others in the file may be
};

/// At least one entry, in the order of their first rows. `rate` is as in ReadOptions.
std::vector<SeriesEntry> read_series_table(Table& table, double rate);

bool is_ts_file(LineReader& lines);
/// As read_series_table.
std::vector<SeriesEntry> read_ts_file(LineReader& lines, double rate);

/// Throws Error once a file has given more examples or values than the limits allow.
void check_series_totals(std::string_view file, std::size_t examples, std::int64_t values);

}  // namespace hymm::io
