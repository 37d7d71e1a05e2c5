#include <map>

#include "core/limits.h"
#include "core/numeric.h"
#include "io/row_parser.h"
#include "io/series_builder.h"
#include "io/series_file.h"

namespace hymm::io {
namespace {

/// Sorts the rows of a table into examples.
class ExampleCollector {
 public:
  ExampleCollector(Table& table, double rate)
      : table_(table), rows_(table), columns_(rows_.columns()), rate_(rate) {
    for (const int column : {columns_.id, columns_.label, columns_.group}) {
      if (column >= 0) key_columns_.push_back(column);
    }
    if (columns_.id < 0) {
      key_columns_.insert(key_columns_.end(), columns_.breaks.begin(), columns_.breaks.end());
    }
  }

  std::vector<SeriesEntry> collect() && {
    const int channels = length(columns_.channels);
    for (std::int64_t values = channels; rows_.next(); values += channels) {
      if (entries_.empty() || key_changed()) move_to_example();
      check_series_totals(table_.name(), entries_.size(), values);
      if (entries_[current_].fault.empty()) note_fault([this] { add_row(); });
      if (key_columns_.empty() && !entries_[current_].fault.empty()) break;
    }
    if (entries_.empty()) fail("{}: has no rows below its header; check the file", table_.name());
    std::int64_t values = 0;
    for (current_ = 0; current_ < entries_.size(); ++current_) {
      if (entries_[current_].fault.empty()) note_fault([this] { finish_example(); });
      values += std::ssize(entries_[current_].series.values.values());
      check_series_totals(table_.name(), entries_.size(), values);
    }
    return std::move(entries_);
  }

 private:
  template <class Step>
  void note_fault(Step step) {
    try {
      step();
    } catch (const Error& error) {
      entries_[current_].fault = error.what();
    }
  }

  std::string_view cell(int column) const {
    return column < length(table_.cells()) ? table_.cells()[column] : std::string_view();
  }

  /// With an id, an empty cell repeats the one above, as under a spreadsheet's merged cells.
  bool key_changed() const {
    for (std::size_t k = 0; k < key_.size(); ++k) {
      const std::string_view text = cell(key_columns_[k]);
      if (text != key_[k] && !(text.empty() && columns_.id >= 0)) return true;
    }
    return false;
  }

  void move_to_example() {
    key_.clear();
    for (const int column : key_columns_) key_.emplace_back(table_.text(column));
    if (columns_.id >= 0) {
      if (key_[0].empty()) fail_at(table_.name(), table_.line(), "has no id; fill it in");
      // Rows of one example may lie apart, and ids may start again with each label or group.
      const auto [known, is_new] = example_of_key_.try_emplace(key_, entries_.size());
      current_ = known->second;
      if (!is_new) return;
    }
    start_example();
  }

  void start_example() {
    current_ = entries_.size();
    entries_.push_back({columns_.id >= 0 ? key_[0] : std::to_string(current_ + 1),
                        std::string(table_.text(columns_.label)),
                        std::string(table_.text(columns_.group)), table_.line()});
    builders_.emplace_back(table_.name(), length(columns_.channels));
  }

  /// Two takes of one label in a row, with no id, show by their clock starting again.
  bool clock_restarted(double time) const {
    const SeriesBuilder& builder = builders_[current_];
    return columns_.label >= 0 && columns_.id < 0 && builder.rows() > 2 && time < builder.time(1) &&
           time < builder.time(builder.rows() - 1) &&
           builder.time(0) < builder.time(builder.rows() - 1);
  }

  void add_row() {
    const double time = rows_.time();
    if (clock_restarted(time)) start_example();
    builders_[current_].add(time, rows_.values(), table_.line());
  }

  void finish_example() {
    SeriesBuilder builder = std::move(builders_[current_]);
    // It is a mistyped label, a row of totals, or a table with an example per row.
    if (builder.rows() == 1 && entries_.size() > 1) {
      fail_at(table_.name(), entries_[current_].line,
              "this row alone makes an example; check its id and label, and write a row per step");
    }
    Series& series = entries_[current_].series;
    series = std::move(builder).finish(columns_.time_unit, rate_);
    series.channels = columns_.names;
  }

  Table& table_;
  RowParser rows_;
  const Columns& columns_;
  double rate_;
  std::vector<int> key_columns_;
  std::vector<std::string> key_;
  std::map<std::vector<std::string>, std::size_t> example_of_key_;
  std::vector<SeriesEntry> entries_;
  std::vector<SeriesBuilder> builders_;
  std::size_t current_ = 0;
};

}  // namespace

void check_series_totals(std::string_view file, std::size_t examples, std::int64_t values) {
  if (examples > limits::kExamples || values > limits::kTableValues) {
    fail("{}: is past the limit of {} examples or {} values in one file; split it", file,
         limits::kExamples, limits::kTableValues);
  }
}

std::vector<SeriesEntry> read_series_table(Table& table, double rate) {
  return ExampleCollector(table, rate).collect();
}

}  // namespace hymm::io
