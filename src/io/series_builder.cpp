#include "io/series_builder.h"

#include <cmath>

#include "core/limits.h"
#include "core/numeric.h"
#include "io/line_reader.h"
#include "io/timeline.h"

namespace hymm::io {
namespace {

bool is_missing(float value) { return std::isnan(value); }

/// Whether every time lies near enough to an even grid that resampling would only blur.
bool is_even(std::span<const double> times, double step) {
  const double mean_step = (times.back() - times.front()) / (length(times) - 1);
  for (int i = 0; i < length(times); ++i) {
    if (std::abs(times[i] - times.front() - i * mean_step) > 0.25 * step) return false;
  }
  return true;
}

}  // namespace

SeriesBuilder::SeriesBuilder(std::string_view file, int channels)
    : file_(file), channels_(channels) {}

void SeriesBuilder::add(double time, std::span<const float> values, std::int64_t line) {
  if (first_line_ == 0) first_line_ = line;
  if (std::isnan(time) || std::ranges::all_of(values, is_missing)) {
    if (padding_.empty()) padding_line_ = line;
    if (length(padding_) <= limits::kGapRows) padding_.push_back(time);
    return;
  }
  if (!padding_.empty()) {
    if (length(padding_) > limits::kGapRows) reject_gap(padding_line_, "every channel");
    const std::vector<float> gaps(values.size(), kGap);
    for (const double empty_time : std::exchange(padding_, {})) {
      if (!std::isnan(empty_time)) append(empty_time, gaps, padding_line_);  // else resampled
    }
  }
  append(time, values, line);
}

void SeriesBuilder::append(double time, std::span<const float> values, std::int64_t line) {
  if (rows() == limits::kSeriesRows) {
    fail_at(file_, line,
            "the series is past the limit of {} rows; cut it into examples, or use "
            "`hymm listen`",
            limits::kSeriesRows);
  }
  if (backward_line_ == 0 && !times_.empty() && time < times_.back()) backward_line_ = line;
  for (int c = 0; c < length(values); ++c) {
    Channel& channel = channels_[c];
    if (is_missing(values[c])) {
      if (channel.missing == 0) channel.gap_line = line;
      if (++channel.missing > limits::kGapRows) {
        reject_gap(channel.gap_line, fmt::format("channel {}", c + 1));
      }
    } else {
      if (channel.missing > 0) bridge(c, values[c]);
      channel.last = values[c];
    }
  }
  times_.push_back(time);
  values_.insert(values_.end(), values.begin(), values.end());
}

void SeriesBuilder::bridge(int channel, float next) {
  const float last = is_missing(channels_[channel].last) ? next : channels_[channel].last;
  const int missing = std::exchange(channels_[channel].missing, 0);
  for (int i = 0; i < missing; ++i) {
    const std::size_t at = (rows() - missing + i) * channels_.size() + channel;
    values_[at] =
        std::lerp(last, next, static_cast<float>(i + 1) / static_cast<float>(missing + 1));
  }
}

void SeriesBuilder::close() {
  for (int c = 0; c < length(channels_); ++c) {
    if (channels_[c].missing == 0) continue;
    if (is_missing(channels_[c].last)) {
      fail_at(file_, first_line_, "channel {} has no values; fill it in, or remove it", c + 1);
    }
    bridge(c, channels_[c].last);
  }
}

void SeriesBuilder::reject_gap(std::int64_t line, std::string_view where) const {
  fail_at(file_, line, "a gap of more than {} steps starts here in {}; fill it in, or cut it out",
          limits::kGapRows, where);
}

int SeriesBuilder::settled_rows() const {
  return rows() - std::ranges::max(channels_, {}, &Channel::missing).missing;
}

std::span<const float> SeriesBuilder::row(int row) const {
  return std::span(values_).subspan(row * channels_.size(), channels_.size());
}

void SeriesBuilder::drop_first(int rows) {
  times_.erase(times_.begin(), times_.begin() + rows);
  values_.erase(values_.begin(), values_.begin() + std::ptrdiff_t{rows} * length(channels_));
}

/// Accepts a table sorted newest first, and rows that overtook a few others on their way.
void SeriesBuilder::put_in_order() {
  std::vector<int> order = indices(rows());
  if (std::ranges::is_sorted(times_, std::greater())) {
    std::ranges::reverse(order);
  } else {
    std::ranges::stable_sort(order, {}, [&](int i) { return times_[i]; });
    const int farthest = std::min(limits::kGapRows, rows() / 4);
    for (int i = 0; i < rows(); ++i) {
      if (std::abs(order[i] - i) <= farthest) continue;
      fail_at(file_, backward_line_,
              "time runs backwards; sort the rows by time, or tell the "
              "examples apart by an `id` column");
    }
  }
  std::vector<float> values;
  for (const int i : order) values.insert(values.end(), row(i).begin(), row(i).end());
  values_ = std::move(values);
  std::ranges::sort(times_);
}

Series SeriesBuilder::finish(double time_unit, double rate) && {
  if (rows() == 0)
    fail_at(file_, first_line_, "the series has no values; fill it in, or remove it");
  close();
  if (backward_line_ != 0) put_in_order();
  const int width = length(channels_);
  const Timeline timeline = find_timeline(times_, time_unit);
  if (timeline.step > 0 && !timeline.batched && !is_even(times_, timeline.step)) {
    std::vector<float> even;
    const auto most = std::min(limits::kTableValues, std::int64_t{limits::kSeriesRows} * width);
    Resampler resampler(timeline.step, [&](double /*time*/, std::span<const float> values) {
      if (std::ssize(even) >= most) {
        fail_at(file_, first_line_, "at even steps the series is too long; cut it into examples");
      }
      even.insert(even.end(), values.begin(), values.end());
    });
    for (int i = 0; i < rows(); ++i) resampler.add(times_[i], row(i));
    values_ = std::move(even);
  }
  const MatrixView view{values_.data(), length(values_) / width, width, width};
  return {Matrix(view), {}, timeline.rate(rate)};
}

}  // namespace hymm::io
