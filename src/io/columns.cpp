#include "io/columns.h"

#include <cmath>

#include "core/limits.h"
#include "core/numeric.h"
#include "io/clock.h"
#include "io/column_role.h"
#include "io/text.h"

namespace hymm::io {
namespace {

constexpr std::size_t kPreviewLines = 8;
/// Without a name, a column must count for this long to be taken for time.
constexpr std::size_t kLongPreviewLines = 64;

class ColumnFinder {
 public:
  explicit ColumnFinder(Table& table) : table_(table), names_(table.header()) {
    columns_.label = table.column("label");
    columns_.group = table.column("group");
    columns_.id = table.column("id");
    rows_ = table.preview(names_.empty() ? kLongPreviewLines : kPreviewLines);
    if (columns_.label != 0 && columns_.group != 0 && columns_.id != 0) {
      std::erase_if(rows_, [](const Table::Row& row) { return is_remark(row[0]); });
    }
    if (rows_.empty()) fail("{}: has no rows below its header; check the file", table.name());
    measure_width();
    columns_.mark = find_mark();
  }

  Columns find() && {
    for (int c = 0; c < columns_.width; ++c) place(c, sample_of(c));
    if (columns_.channels.empty()) {
      fail(
          "{}: has no columns of numbers, as a series has, and no `path` column, as a manifest "
          "has; check its header",
          table_.name());
    }
    if (length(columns_.channels) > limits::kChannels) {
      fail(
          "{}: has more than the limit of {} channels; write a row per step, and a column per "
          "channel",
          table_.name(), limits::kChannels);
    }
    name_channels();
    return std::move(columns_);
  }

 private:
  void measure_width() {
    std::vector<int> widths;
    for (const Table::Row& row : rows_) widths.push_back(length(row));
    const int usual = quantile(widths, 0.5);
    const auto is_filled = [&](const Table::Row& row) {
      return length(row) == usual && !row.back().empty();
    };
    if (!names_.empty() && usual == length(names_) + 1 && std::ranges::all_of(rows_, is_filled)) {
      const ColumnSample first = sample_of(0);  // R's row names, which have no heading
      if (first.counts()) {
        names_.insert(names_.begin(), "#");
        for (int* column : {&columns_.label, &columns_.group, &columns_.id})
          *column += *column >= 0;
      }
    }
    columns_.width = names_.empty() ? usual : length(names_);
    const auto is_padding = [&](int c) {
      const auto is_blank = [&](const Table::Row& row) {
        return c >= length(row) || row[c].empty();
      };
      return is_blank(names_) && std::ranges::all_of(rows_, is_blank);
    };
    while (columns_.width > 1 && is_padding(columns_.width - 1)) --columns_.width;
  }

  /// Calls `visit` with each cell that may be a number.
  template <class Visit>
  void for_each_figure(const std::vector<Table::Row>& rows, Visit visit) const {
    for (const Table::Row& row : rows) {
      for (int c = 0; c < length(row); ++c) {
        if (c != columns_.label && c != columns_.group && c != columns_.id) visit(row[c]);
      }
    }
  }

  DecimalMark find_mark() const {
    NumberReader numbers;
    std::string doubtful;  // such as 1,234 or 1.234
    bool has_whole = false;
    const auto learn = [&](const std::string& cell) {
      numbers.learn(cell);
      if (numbers.mark() != DecimalMark::unknown || !is_number(cell)) return;
      const bool whole = cell.find_first_of(".,") == std::string::npos;
      has_whole = has_whole || whole;
      if (!whole && doubtful.empty()) doubtful = cell;
    };
    for_each_figure(rows_, learn);
    if (numbers.mark() == DecimalMark::unknown && !doubtful.empty()) {
      for_each_figure(table_.preview(kLongPreviewLines), learn);
    }
    // Tables have semicolons, or a single column, where the comma is the decimal mark.
    const bool semicolons = table_.delimiter() == ';';
    const bool comma_is_free = semicolons || table_.delimiter() == CellSplitter::kNothing;
    if (numbers.mark() != DecimalMark::unknown || doubtful.empty() || !comma_is_free)
      return numbers.mark();
    if (doubtful.find(',') != std::string::npos) return DecimalMark::comma;
    if (semicolons && has_whole) {
      fail(
          "{}: {} may have a decimal point or a thousands separator; save the table with commas "
          "between cells, and no separators in numbers",
          table_.name(), excerpt(doubtful));
    }
    return DecimalMark::point;
  }

  ColumnSample sample_of(int column) const {
    ColumnSample sample;
    sample.numbers.reserve(rows_.size());
    NumberReader numbers(columns_.mark);
    for (const Table::Row& row : rows_) {
      if (column >= length(row) || is_gap(row[column])) continue;
      const std::string& cell = row[column];
      if (const auto number = numbers.read(cell); number && std::isfinite(*number)) {
        sample.numbers.push_back(*number);
      } else if (parse_clock(cell)) {
        ++sample.clocks;
      } else if (is_number(cell) || is_spoilt_number(cell)) {
        sample.numbers.push_back(0);  // such as "3 g": it is reported when its row is read
      } else if (sample.words++ == 0) {
        sample.first_word = cell;
      }
    }
    return sample;
  }

  Role role_of(int column, std::string_view name, const ColumnSample& sample) const {
    if (sample.is_clock()) return Role::time;
    if (!name.empty()) {
      const Role role = role_by_name(name, sample);
      return sample.is_text() && role != Role::example_break ? Role::unused : role;
    }
    if (sample.numbers.empty() || sample.is_text()) return Role::unused;
    if (column > 0 || columns_.width == 1) return Role::channel;
    // Under a header, it is the index that pandas writes.
    return names_.empty() ? role_of_unnamed_first(sample) : Role::unused;
  }

  void place(int column, const ColumnSample& sample) {
    if (column == columns_.id && sample.counts()) {
      columns_.id = -1;  // it numbers rows, not examples
      return;
    }
    if (column == columns_.label || column == columns_.group || column == columns_.id) return;
    const std::string_view name = names_.empty() ? std::string_view() : names_[column];
    if (names_.empty() && sample.is_text()) {
      fail(
          "{}: column {} holds text such as {}, and no header names it; add a header, such as "
          "path,label for a manifest",
          table_.name(), column + 1, excerpt(sample.first_word));
    }
    const Role role = role_of(column, name, sample);
    if (role == Role::channel) columns_.channels.push_back(column);
    if (role == Role::example_break) columns_.breaks.push_back(column);
    if (role == Role::time) offer_time(column, name, sample);
  }

  /// Of several time columns, takes one that changes, and then one that states its unit.
  void offer_time(int column, std::string_view name, const ColumnSample& sample) {
    if (sample.numbers.empty() && !sample.is_clock()) return;
    const double unit = sample.is_clock() ? 1 : time_unit_in(name);
    const auto cell = [&](const Table::Row& row) {
      return column < length(row) ? row[column] : "";
    };
    const int merit = 2 * (cell(rows_.front()) != cell(rows_.back())) + (unit > 0);
    if (merit <= time_merit_) return;
    time_merit_ = merit;
    columns_.time = column;
    columns_.time_unit = unit;
  }

  /// Pandas numbers columns that have no names.
  void name_channels() {
    if (names_.empty()) return;
    for (const int column : columns_.channels) columns_.names.push_back(lower_case(names_[column]));
    const auto is_nameless = [](std::string_view name) { return is_one_of(name, {"", "0"}); };
    if (std::ranges::any_of(columns_.names, is_nameless)) columns_.names.clear();
  }

  Table& table_;
  Table::Row names_;
  std::vector<Table::Row> rows_;
  Columns columns_;
  int time_merit_ = -1;
};

}  // namespace

Columns find_columns(Table& table) { return ColumnFinder(table).find(); }

}  // namespace hymm::io
