#pragma once

#include <string>
#include <vector>

#include "io/number.h"
#include "io/table.h"

namespace hymm::io {

/// What each column of a table of series is for. A column that the table lacks is -1.
struct Columns {
  int label = -1;
  int group = -1;
  int id = -1;
  int time = -1;
  double time_unit = 0;     ///< in seconds; 0 when the table does not say
  std::vector<int> breaks;  ///< such as `trial`: without an id, a change starts a new example
  std::vector<int> channels;
  std::vector<std::string> names;  ///< of the channels, in lower case; or empty
  int width = 0;
  DecimalMark mark = DecimalMark::unknown;
};

/// Judges by the header and the first rows.
Columns find_columns(Table& table);

}  // namespace hymm::io
