#include "io/dialect.h"

#include <optional>

#include "core/numeric.h"
#include "io/cell_splitter.h"
#include "io/clock.h"
#include "io/number.h"
#include "io/text.h"

namespace hymm::io {
namespace {

constexpr std::size_t kMostHeadLines = 200;
constexpr std::size_t kMostHeadBytes = 4 << 20;
/// This many lines of figures in a row show that the table itself has begun.
constexpr std::size_t kBodyLines = 8;
/// In order of preference.
constexpr std::string_view kDelimiters = ",\t;| ";

using Texts = std::span<const std::string_view>;

bool is_figure(std::string_view cell) { return is_number(cell) || parse_clock(cell); }
bool is_words(std::string_view cell) { return !is_figure(cell) && !is_gap(cell); }
bool is_comment(std::string_view line) { return line.starts_with('#') || line.starts_with('%'); }

bool is_mostly_figures(std::string_view line) {
  return !is_comment(line) &&
         std::ranges::count_if(line, is_digit) > std::ranges::count_if(line, is_letter);
}

/// Up to the last cell that is not empty: spreadsheets pad every row to the widest.
int filled_width(Cells cells) {
  while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
  return length(cells);
}

/// NumPy writes its header as a comment.
std::string_view uncommented(std::string_view line) {
  return is_comment(line) ? line.substr(1) : line;
}

/// Whether this line gives the units of the columns above it.
bool is_units(std::string_view line, char delimiter) {
  CellSplitter splitter(delimiter);
  splitter.split(line);
  const auto is_unit = [](std::string_view cell) {
    return cell.starts_with('(') || cell.starts_with('[') || cell.find("/s") != cell.npos ||
           is_one_of(cell, {"-", "s", "ms", "sec", "g", "mg", "V", "mV", "uV", "mm", "px", "deg"});
  };
  return std::ranges::any_of(splitter.cells(), is_unit) &&
         std::ranges::none_of(splitter.cells(), is_figure);
}

/// The dialect, if this line is a header with a column that has a fixed name.
std::optional<Dialect> as_keyed_header(std::string_view line) {
  if (std::ranges::none_of(line, is_letter)) return std::nullopt;
  const std::string lower = lower_case(uncommented(line));
  if (lower.find("path") == lower.npos && lower.find("label") == lower.npos) return std::nullopt;
  for (const char delimiter : kDelimiters) {
    CellSplitter splitter(delimiter);
    splitter.split(uncommented(line));
    const Cells cells = splitter.cells();
    const auto count = [&](std::string_view name) {
      return std::ranges::count(cells, name, lower_case);
    };
    // A title may use these words too, so between spaces they must stand nearly alone.
    const bool keyed = delimiter == CellSplitter::kSpaces
                           ? count("path") + count("label") + count("group") == length(cells)
                           : count("path") > 0 || (count("label") > 0 && cells.size() > 1);
    if (keyed && std::ranges::none_of(cells, is_number)) {
      return Dialect{cells.size() == 1 ? CellSplitter::kNothing : delimiter,
                     {cells.begin(), cells.end()}};
    }
  }
  return std::nullopt;
}

/// The delimiter that leaves the most digits in cells that are numbers or times.
char likeliest_delimiter(Texts body) {
  std::string present;
  std::ranges::copy_if(kDelimiters.substr(1), std::back_inserter(present), [&](char delimiter) {
    return std::ranges::any_of(body, [&](auto line) { return line.find(delimiter) != line.npos; });
  });
  char best = kDelimiters.front();
  if (present.empty()) return best;
  std::ptrdiff_t most = -1;
  for (const char delimiter : best + present) {
    CellSplitter splitter(delimiter);
    std::ptrdiff_t digits = 0;
    for (const std::string_view line : body) {
      splitter.split(line);
      for (const std::string_view cell : splitter.cells()) {
        if (is_figure(cell))
          digits += std::ranges::count_if(cell, [](char c) { return is_digit(c) || !is_ascii(c); });
      }
    }
    if (digits > most) std::tie(best, most) = std::pair(delimiter, digits);
  }
  return best;
}

/// Tells rows of data from what stands above them, by the rows further down.
class HeadParser {
 public:
  HeadParser(char delimiter, Texts body) : splitter_(delimiter) {
    std::vector<int> widths;
    for (const std::string_view line : body) {
      const Cells cells = split(line);
      if (std::ranges::none_of(cells, is_figure)) continue;
      widths.push_back(filled_width(cells));
      figures_.resize(std::max(figures_.size(), cells.size()));
      for (std::size_t c = 0; c < cells.size(); ++c) {
        figures_[c] += vote(cells[c]);
      }
    }
    if (!widths.empty()) width_ = quantile(widths, 0.5);
  }

  bool has_figures() const { return width_ > 0; }

  Dialect parse(Texts head) {
    std::size_t first = 0;
    while (first < head.size() && !is_row(head[first])) ++first;
    if (first + 1 < head.size() && numbers_columns(head[first])) {
      // The first row of a small table may happen to be 0,1,2; a header precedes no such row.
      if (first == 0 || !is_header(head[first - 1])) return {splitter_.delimiter(), {}, first + 1};
    }
    std::size_t end = first;
    while (end > 0 && !is_header(head[end - 1])) --end;
    if (end == 0) return {splitter_.delimiter(), {}, first};
    if (end > 1 && is_header(head[end - 2]) && !is_comment(head[end - 2]) &&
        is_units(head[end - 1], splitter_.delimiter()))
      --end;
    const Cells names = split(uncommented(head[end - 1]));
    return {splitter_.delimiter(), {names.begin(), names.end()}, end};
  }

 private:
  Cells split(std::string_view line) {
    splitter_.split(line);
    return splitter_.cells();
  }

  static int vote(std::string_view cell) { return is_figure(cell) ? 1 : is_gap(cell) ? 0 : -1; }

  /// A row with a fault in it still counts, so that the fault is reported and not passed over.
  bool is_row(std::string_view line) {
    const Cells cells = split(line);
    if (cells.empty() || is_remark(cells[0])) return false;
    int agreement = 0;
    for (std::size_t c = 0; c < cells.size(); ++c) {
      if (c < figures_.size() && figures_[c] < 0) continue;
      agreement += vote(cells[c]);
    }
    if (cells[0].starts_with('#') && is_spoilt_number(cells[0])) return true;
    if (width_ > 1 && filled_width(cells) == 1 && !is_number(cells[0])) return false;  // a date
    return agreement + is_number(cells[0]) > 0 && !numbers_columns_after_names(cells);
  }

  /// As pandas writes columns that have no names: 0,1,2.
  bool numbers_columns(std::string_view line) {
    const Cells cells = split(line);
    return cells.size() > 1 && counted_from(cells) == (cells[0].empty() ? 1 : 0);
  }
  static bool numbers_columns_after_names(Cells cells) {
    const int start = counted_from(cells);
    return start > 0 && start < length(cells) && is_words(cells[start - 1]) &&
           std::ranges::none_of(cells.first(start), is_figure) && length(cells) - start > 1;
  }
  /// Where the run 0, 1, 2 that ends the row starts, or the row's width.
  static int counted_from(Cells cells) {
    const int start = static_cast<int>(std::ranges::find(cells, "0") - cells.begin());
    for (int c = start; c < length(cells); ++c) {
      if (cells[c] != std::to_string(c - start)) return length(cells);
    }
    return start;
  }

  bool is_header(std::string_view line) {
    const Cells cells = split(uncommented(line));
    if (numbers_columns_after_names(cells)) return true;
    // R leaves out the heading of its row names, and quotes the others.
    const int least = width_ - (line.starts_with('"') && width_ > 2 ? 1 : 0);
    const int width = filled_width(cells);
    const bool fits = width >= least && (width <= length(figures_) || !is_comment(line));
    return fits && std::ranges::none_of(cells, is_figure) && std::ranges::any_of(cells, is_words) &&
           (width <= length(figures_) || splitter_.delimiter() != CellSplitter::kSpaces);
  }

  CellSplitter splitter_;
  std::vector<int> figures_;  // per column: how many more of its cells are figures than words
  int width_ = 0;
};

/// Whether lines such as 3,25 are one column with decimal commas, and not two of whole numbers.
bool is_one_column(Texts head, Texts body, const Dialect& two, const std::string& name) {
  const auto is_decimal = [](std::string_view line) {
    return line.find_first_of(". ") == line.npos && !line.ends_with(',') &&
           NumberReader(DecimalMark::comma).read(line);
  };
  const auto is_no_pair = [](std::string_view line) {
    const std::size_t comma = line.find(',');
    return comma == line.npos || line.starts_with("-0,") ||
           (line[comma + 1] == '0' && comma + 2 < line.size());
  };
  const auto has_comma = [](std::string_view line) { return line.find(',') != line.npos; };
  if (filled_width(std::vector<std::string_view>(two.header.begin(), two.header.end())) > 1) {
    return false;
  }
  std::vector<std::string_view> rows;
  std::ranges::copy_if(body, std::back_inserter(rows), is_mostly_figures);
  if (!std::ranges::all_of(rows, is_decimal) || std::ranges::none_of(rows, has_comma)) return false;
  if (std::ranges::any_of(rows, is_no_pair)) return true;
  if (two.lines_before_rows == 0) return false;
  const std::string_view above = trim(head[two.lines_before_rows - 1]);
  if (has_comma(above) || is_comment(above)) return false;
  if (above.find(' ') == above.npos) return true;
  fail(
      "{}: {} may be one number with a decimal comma, or two; use decimal points, or name both "
      "columns",
      name, excerpt(rows.front()));
}

Dialect find_header(LineReader& lines) {
  std::vector<std::string_view> head;
  std::size_t bytes = 0;
  for (std::size_t run = 0; run < kBodyLines && head.size() < kMostHeadLines;) {
    const LineReader::Line* line = bytes < kMostHeadBytes ? lines.peek(head.size()) : nullptr;
    if (!line) break;
    head.push_back(line->text);
    bytes += line->text.size();
    if (auto keyed = as_keyed_header(line->text)) {
      keyed->lines_before_rows = head.size();
      return *keyed;
    }
    run = is_mostly_figures(line->text) ? run + 1 : 0;
  }
  if (head.empty()) fail("{}: is empty; check how it was saved", lines.name());

  const Texts body = Texts(head).last(std::min(head.size(), kBodyLines));
  const char delimiter = likeliest_delimiter(body);
  HeadParser parser(delimiter, body);
  Dialect dialect = parser.parse(head);
  if (delimiter == ',' && is_one_column(head, body, dialect, lines.name())) {
    return HeadParser(CellSplitter::kNothing, body).parse(head);
  }
  if (!parser.has_figures() || dialect.lines_before_rows == head.size()) {
    fail(
        "{}: has no rows of numbers, as a series has, and no `path` column, as a manifest has; "
        "check the file",
        lines.name());
  }
  return dialect;
}

}  // namespace

Dialect find_dialect(LineReader& lines) {
  Dialect dialect = find_header(lines);
  const auto is_path = [](std::string_view name) { return equals_lower(name, "path"); };
  if (!dialect.header.empty() && std::ranges::none_of(dialect.header, is_path)) {
    const LineReader::Line* below = lines.peek(dialect.lines_before_rows);
    if (below && is_units(below->text, dialect.delimiter)) ++dialect.lines_before_rows;
  }
  return dialect;
}

}  // namespace hymm::io
