#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace hymm::io {

using Cells = std::span<const std::string_view>;

/// Cuts lines into cells. A line with quotes goes to libcsv; the others need no copying.
class CellSplitter {
 public:
  /// As a delimiter: any run of spaces and tabs.
  static constexpr char kSpaces = ' ';
  /// As a delimiter: the table has one column.
  static constexpr char kNothing = '\0';

  explicit CellSplitter(char delimiter) : delimiter_(delimiter) {}

  /// Starts a row. Returns false if the line ends inside quotes; `extend` then takes the next.
  bool split(std::string_view line);
  bool extend(std::string_view line);
  /// Valid while the line is, and until the next row.
  Cells cells() const { return cells_; }
  char delimiter() const { return delimiter_; }

 private:
  struct FreeParser {
    void operator()(csv_parser* parser) const;
  };

  void split_at_spaces(std::string_view line);

  char delimiter_;
  std::vector<std::string_view> cells_;
  std::unique_ptr<csv_parser, FreeParser> parser_;
  std::vector<std::string> unquoted_;
  bool row_ended_ = true;
};

}  // namespace hymm::io
