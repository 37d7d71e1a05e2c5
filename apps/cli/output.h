// Results go to standard output, and messages to standard error.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace hymm::cli {

enum class Format { table, csv, json };

/// A number with its text for people. CSV and JSON get `exact`, or `shown` when that is empty.
struct Number {
  std::string shown;
  std::string exact;
};

/// Text that is empty is null in JSON.
using Cell = std::variant<std::string, Number, bool>;

Number fixed(double value, int decimals);
/// Short in a table, and with every digit elsewhere, so that it ranks inputs near 0 and 1.
Number precise(double value, int decimals);

/// Prints rows as they come. JSON is one array with an object per line.
class RowWriter {
 public:
  /// `live` rows are flushed one by one; otherwise a table waits for some to size its columns.
  RowWriter(Format format, std::vector<std::string> columns, bool live = false);

  void write(const std::vector<Cell>& row);
  /// Throws Error if standard output could not take it all.
  void finish();

 private:
  void print_waiting_rows();

  Format format_;
  std::vector<std::string> columns_;
  bool live_;
  bool any_row_ = false;
  std::vector<std::vector<std::string>> waiting_;
  std::vector<int> widths_;
};

/// "1 file", "2 files".
std::string counted(long count, std::string_view noun);
/// The text with control characters spelt out, so that it cannot drive a terminal.
std::string printable(std::string_view text);
/// Prints "hymm: " and a line to standard error, for each line of the message.
void complain(std::string_view message);

}  // namespace hymm::cli
