#include "io/columns.h"

#include <cmath>
#include <set>

#include "core/limits.h"
#include "core/numeric.h"
#include "io/text.h"

namespace hymm::io {
namespace {

constexpr std::size_t kPreviewLines = 8;
/// Without a name, a column must count for this long to be taken for time.
constexpr std::size_t kLongPreviewLines = 64;

/// "timeStamp (ms)" is time, stamp and ms.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t start = 0, i = 0; i <= name.size(); ++i) {
    const bool in_word = i < name.size() && (is_letter(name[i]) || !is_ascii(name[i]));
    if (in_word && !(i > start && is_upper(name[i]) && is_lower(name[i - 1]))) continue;
    if (i > start) words.push_back(lower_case(name.substr(start, i - start)));
    start = in_word ? i : i + 1;
  }
  return words;
}

/// Seconds in the unit of time that `word` names, or 0.
double unit_of(std::string_view word) {
  if (is_one_of(word, {"s", "sec", "secs", "second", "seconds"})) return 1;
  if (is_one_of(word, {"ms", "msec", "millis", "milliseconds"})) return 1e-3;
  if (is_one_of(word, {"us", "\u00B5s", "\u03BCs", "usec", "micros", "microseconds"})) return 1e-6;
  if (is_one_of(word, {"ns", "nanos", "nanoseconds"})) return 1e-9;
  return 0;
}

bool is_time_word(std::string_view word) {
  return is_one_of(word, {"time", "timestamp", "timestamps", "datetime", "date", "elapsed", "epoch",
                          "seconds", "millis", "milliseconds", "micros", "microseconds"});
}

/// What the first rows hold in one column.
struct ColumnSample {
  std::vector<double> numbers;
  int clocks = 0;
  int words = 0;
  std::string_view first_word;

  bool is_text() const { return words > length(numbers) + clocks; }
  bool is_clock() const { return clocks > length(numbers); }

  bool never_falls() const { return std::ranges::is_sorted(numbers); }
  bool rises() const { return numbers.size() > 1 && never_falls() && numbers[0] < numbers.back(); }

  bool rises_evenly() const {
    if (numbers.size() < 3 || !rises()) return false;
    const double step = (numbers.back() - numbers[0]) / (length(numbers) - 1);
    // Times printed to few digits step unevenly by up to their last place.
    const auto off_grid = [&](int i) {
      return std::abs(numbers[i] - numbers[0] - i * step) > 0.2 * step;
    };
    return std::ranges::none_of(indices(length(numbers)), off_grid);
  }

  bool counts() const {
    return rises_evenly() && numbers.back() - numbers[0] == length(numbers) - 1;
  }
};

enum class Role { channel, time, example_break, unused };

/// A name that may also be a measurement's, as t or n, must be borne out by the values.
Role role_by_name(std::string_view name, const ColumnSample& sample) {
  const auto words = words_of(name);
  if (name == "#" || name == "Unnamed: 0") return Role::unused;
  if (words.empty()) return Role::channel;
  const std::string& first = words.front();
  const std::string& last = words.back();
  const bool numbered = std::ranges::any_of(name, is_digit);
  if (!numbered && (is_time_word(first) || is_time_word(last))) {
    return first == "delta" ? Role::unused : Role::time;
  }
  if (std::ranges::any_of(words, is_time_word) && sample.rises()) return Role::time;
  const bool brief = words.size() == 1 || (words.size() == 2 && unit_of(last) > 0);
  const bool timely =
      is_one_of(first, {"t", "ts", "zeit", "temps", "tiempo", "tempo", "\u0632\u0645\u0627\u0646"});
  if (brief && !numbered && (timely || unit_of(first) > 0) && sample.rises()) return Role::time;

  const bool is_counter = is_one_of(first, {"index", "idx", "frame", "sample", "step", "row", "seq",
                                            "packet", "counter", "tick", "timestep"});
  if (is_counter && last != "id" && sample.never_falls() && sample.rises()) return Role::unused;
  if (words.size() == 1 && is_one_of(first, {"n", "i", "k", "no", "nr"}) && sample.counts()) {
    return Role::unused;
  }
  if (is_one_of(first, {"note", "notes", "comment", "comments"})) return Role::unused;
  const bool bookkeeping =
      last == "id" || (words.size() == 1 && !numbered &&
                       is_one_of(first, {"trial", "take", "repetition", "subject", "user",
                                         "participant", "session"}));
  if (bookkeeping) return sample.counts() ? Role::unused : Role::example_break;
  return Role::channel;
}

/// Only the first column can be time or an index without saying so.
Role role_of_unnamed(int column, int width, const ColumnSample& sample) {
  constexpr int kFewestRows = 5;
  constexpr double kYear2001 = 1e9;
  if (column > 0 || width == 1 || length(sample.numbers) < kFewestRows) return Role::channel;
  const double first = sample.numbers[0];
  if (sample.counts() && (first == 0 || first == 1)) return Role::unused;
  const bool from_zero = first >= 0 && first <= sample.numbers[1] - first;
  const bool is_time =
      (from_zero && sample.rises_evenly()) || (first > kYear2001 && sample.rises());
  return is_time ? Role::time : Role::channel;
}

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
    learn_mark();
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
  }

  void learn_mark() {
    NumberReader numbers;
    for (const Table::Row& row : rows_) {
      for (int c = 0; c < length(row); ++c) {
        if (c != columns_.label && c != columns_.group && c != columns_.id) numbers.learn(row[c]);
      }
    }
    columns_.mark = numbers.mark();
    // Tables have semicolons, or a single column, where the comma is taken.
    const bool comma_is_free =
        table_.delimiter() == ';' || table_.delimiter() == CellSplitter::kNothing;
    const auto has_comma = [](const Table::Row& row) {
      return std::ranges::any_of(
          row, [](auto& cell) { return cell.find(',') != cell.npos && is_number(cell); });
    };
    if (columns_.mark == DecimalMark::unknown && comma_is_free &&
        std::ranges::any_of(rows_, has_comma)) {
      columns_.mark = DecimalMark::comma;
    }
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
      } else if (starts_as_number(cell)) {
        sample.numbers.push_back(0);  // such as "3 g": it is reported when its row is read
      } else if (sample.words++ == 0) {
        sample.first_word = cell;
      }
    }
    return sample;
  }

  static bool starts_as_number(std::string_view cell) {
    const std::size_t start = cell.find_first_not_of("+-.($'");
    return is_number(cell) || (start != cell.npos && is_digit(cell[start]) &&
                               std::ranges::count_if(cell, is_letter) <= 3);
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
    Role role =
        name.empty() ? role_of_unnamed(column, columns_.width, sample) : role_by_name(name, sample);
    if (name.empty() &&
        (sample.numbers.empty() || (column == 0 && !names_.empty() && role != Role::time))) {
      role = Role::unused;  // padding, or the index that pandas writes
    }
    if (sample.is_text() && role != Role::example_break) role = Role::unused;
    if (sample.is_clock()) role = Role::time;

    if (role == Role::channel) columns_.channels.push_back(column);
    if (role == Role::example_break) columns_.breaks.push_back(column);
    if (role == Role::time) offer_time(column, name, sample);
  }

  /// Of several time columns, takes one that changes, and then one that states its unit.
  void offer_time(int column, std::string_view name, const ColumnSample& sample) {
    if (sample.numbers.empty() && !sample.is_clock()) return;
    double unit = sample.is_clock() ? 1 : 0;
    for (const std::string& word : words_of(name)) unit = unit > 0 ? unit : unit_of(word);
    const auto cell = [&](const Table::Row& row) {
      return column < length(row) ? row[column] : "";
    };
    const int merit = 2 * (cell(rows_.front()) != cell(rows_.back())) + (unit > 0);
    if (merit <= time_merit_) return;
    time_merit_ = merit;
    columns_.time = column;
    columns_.time_unit = unit;
  }

  /// Names serve to match columns, so they are kept only if they tell all channels apart.
  void name_channels() {
    if (names_.empty()) return;
    std::vector<std::string> names;
    for (const int column : columns_.channels) names.push_back(lower_case(names_[column]));
    const std::set<std::string_view> distinct(names.begin(), names.end());
    if (distinct.size() == names.size() && !distinct.contains("") && !distinct.contains("0")) {
      columns_.names = std::move(names);
    }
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
