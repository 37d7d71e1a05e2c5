#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "hymm/signal.h"
#include "io/number.h"

namespace hymm::io {

/// Collects the rows of one series, and bridges its short gaps by straight lines.
class SeriesBuilder {
 public:
  /// `file` is for messages, and must outlive this.
  SeriesBuilder(std::string_view file, int channels);

  /// Throws Error when a gap proves too long. A row whose time is a gap is one itself.
  void add(double time, std::span<const float> values, std::int64_t line);
  /// Closes the gaps at the end. Empty rows there are padding, and are dropped.
  void close();

  int rows() const { return static_cast<int>(times_.size()); }
  /// The rows before this have no gaps left.
  int settled_rows() const;
  double time(int row) const { return times_[row]; }
  std::span<const float> row(int row) const;
  void drop_first(int rows);

  /// Closes the series, and brings it to even steps. `time_unit` is as in Columns, and `rate`
  /// serves when the times tell none.
  Series finish(double time_unit, double rate) &&;

 private:
  struct Channel {
    float last = kGap;  // value
    int missing = 0;    // rows since
    std::int64_t gap_line = 0;
  };

  void append(double time, std::span<const float> values, std::int64_t line);
  void bridge(int channel, float next);
  void put_in_order();
  [[noreturn]] void reject_gap(std::int64_t line, std::string_view where) const;

  std::string_view file_;
  std::vector<Channel> channels_;
  std::vector<float> values_;
  std::vector<double> times_;
  std::vector<double> padding_;  // times of empty rows, which count only if values follow
  std::int64_t padding_line_ = 0;
  std::int64_t first_line_ = 0;
  std::int64_t backward_line_ = 0;  // where time first fell
};

}  // namespace hymm::io
