#pragma once

#include <string>
#include <vector>

#include "io/line_reader.h"

namespace hymm::io {

/// How a table is laid out.
struct Dialect {
  char delimiter = ',';
  std::vector<std::string> header;    ///< as written; empty when there is none
  std::size_t lines_before_rows = 0;  ///< titles, comments, the header and a row of units
};

/// Looks at the first lines, and takes none. Throws Error if they are no table, or are ambiguous.
Dialect find_dialect(LineReader& lines);

}  // namespace hymm::io
