#include "cli/output.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "hymm/error.h"

namespace hymm::cli {
namespace {

bool is_signed_number(std::string_view text) {
  return text.size() > 1 && text.find_first_not_of("0123456789.", 1) == std::string_view::npos &&
         (text.front() == '+' || text.front() == '-');
}

/// RFC 4180. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_field(std::string_view text) {
  const bool formula =
      text.size() > 1 && text.find_first_of("=+-@\t\r") == 0 && !is_signed_number(text);
  const bool quoted = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  std::string field = quoted ? "\"" : "";
  if (formula) field += '\'';
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return quoted ? field + '"' : field;
}

std::string json_text(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string spell(const Cell& cell, Format format) {
  if (const auto* truth = std::get_if<bool>(&cell)) return *truth ? "true" : "false";
  if (const auto* number = std::get_if<Number>(&cell)) {
    return format == Format::table || number->exact.empty() ? number->shown : number->exact;
  }
  const auto& text = std::get<std::string>(cell);
  if (format == Format::csv) return csv_field(text);
  if (format == Format::json) return text.empty() ? "null" : json_text(text);
  return text.empty() ? "-" : printable(text);
}

int characters_in(std::string_view utf8) {
  return static_cast<int>(std::ranges::count_if(utf8, [](char c) { return (c & 0xC0) != 0x80; }));
}

void put(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

}  // namespace

Number fixed(double value, int decimals) { return {fmt::format("{:.{}f}", value, decimals), ""}; }

Number precise(double value, int decimals) {
  return {fixed(value, decimals).shown, fmt::to_string(value)};
}

RowWriter::RowWriter(Format format, std::vector<std::string> columns, bool live)
    : format_(format), columns_(std::move(columns)), live_(live), widths_(columns_.size()) {
  if (format_ == Format::csv) put(fmt::format("{}\n", fmt::join(columns_, ",")));
  if (format_ == Format::json) put("[");
  if (format_ == Format::table) waiting_.push_back(columns_);
  if (!live_) return;
  constexpr int kLiveWidth = 10;
  std::ranges::fill(widths_, kLiveWidth);
  print_waiting_rows();
  std::fflush(stdout);
}

void RowWriter::write(const std::vector<Cell>& row) {
  constexpr std::size_t kRowsToSizeColumns = 500;
  std::vector<std::string> cells;
  cells.reserve(row.size());
  for (const Cell& cell : row) cells.push_back(spell(cell, format_));
  if (format_ == Format::csv) {
    put(fmt::format("{}\n", fmt::join(cells, ",")));
  } else if (format_ == Format::json) {
    for (std::size_t c = 0; c < cells.size(); ++c) {
      cells[c] = fmt::format("\"{}\": {}", columns_[c], cells[c]);
    }
    // The comma leads, so that a row is a whole line as soon as it is known.
    put(fmt::format("{}{{{}}}\n", any_row_ ? "," : "", fmt::join(cells, ", ")));
  } else {
    waiting_.push_back(std::move(cells));
    if (live_ || waiting_.size() >= kRowsToSizeColumns) print_waiting_rows();
  }
  any_row_ = true;
  if (live_) std::fflush(stdout);
}

void RowWriter::print_waiting_rows() {
  for (const auto& row : waiting_) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      widths_[c] = std::max(widths_[c], characters_in(row[c]));
    }
  }
  for (const auto& row : waiting_) {
    std::string line;
    for (std::size_t c = 0; c < row.size(); ++c) {
      line += row[c];
      if (c + 1 < row.size()) line.append(widths_[c] + 2 - characters_in(row[c]), ' ');
    }
    put(line + '\n');
  }
  waiting_.clear();
}

void RowWriter::finish() {
  print_waiting_rows();
  if (format_ == Format::json) put("]\n");
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw Error("standard output did not take all the results; is the disk full?");
  }
}

std::string counted(long count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7F) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += c;
    }
  }
  return result;
}

void complain(std::string_view message) {
  while (!message.empty()) {
    const std::size_t end = std::min(message.find('\n'), message.size());
    std::fputs(fmt::format("hymm: {}\n", printable(message.substr(0, end))).c_str(), stderr);
    message.remove_prefix(std::min(end + 1, message.size()));
  }
}

}  // namespace hymm::cli
