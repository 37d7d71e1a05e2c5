#include "io/timeline.h"

#include <cmath>

#include "core/numeric.h"

namespace hymm::io {
namespace {

/// A date since 1970 shows its unit by its size. Otherwise the unit is the one that puts the rate
/// between 1 and 1000 Hz, which is where sensors and pens work.
double likeliest_unit(double first, double step) {
  for (const double unit : {1e-9, 1e-6, 1e-3, 1.0}) {
    if (first * unit > 1e9 && first * unit < 4e9) return unit;
  }
  if (step == 1) return 0;
  if (first > 30'000 && first < 70'000 && step < 2e-5) return 86'400;  // a spreadsheet's days
  return step < 1 ? 1 : step < 1e3 ? 1e-3 : step < 1e6 ? 1e-6 : 1e-9;
}

}  // namespace

Timeline find_timeline(std::span<const double> times, double stated_unit) {
  constexpr double kShortestSpan = 1e-12;
  if (times.size() < 2 || times.back() - times.front() < kShortestSpan) return {};
  std::vector<double> steps(times.size() - 1);
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = times[i + 1] - times[i];
  const double median = quantile(steps, 0.5);
  const auto jumps = std::ranges::count_if(steps, [&](double step) { return step > 8 * median; });

  Timeline timeline;
  timeline.batched = median < kShortestSpan || (jumps > 2 && jumps * 20 > length(steps));
  if (!timeline.batched) {
    // The mean of the ordinary steps undoes the rounding of times, and leaves dropped rows out.
    std::erase_if(steps, [&](double step) { return std::abs(step - median) > 0.6 * median; });
  }
  timeline.step = mean(steps);
  timeline.unit = stated_unit > 0 ? stated_unit : likeliest_unit(times.front(), timeline.step);
  return timeline;
}

void Resampler::add(double time, std::span<const float> row) {
  constexpr double kSlack = 1e-3;  // of a step: a row this near the grid is on it
  if (last_row_.empty() || std::abs(time - last_time_) > kLongestPause * step_) {
    origin_ = time;
    steps_done_ = 0;
    between_.resize(row.size());
    sink_(time, row);
  } else if (time < last_time_) {
    return;
  }
  while ((steps_done_ + 1 - kSlack) * step_ <= time - origin_) {
    const double offset = ++steps_done_ * step_;
    const double short_by = time - origin_ - offset;
    const auto back =
        static_cast<float>(short_by > kSlack * step_ ? short_by / (time - last_time_) : 0);
    for (std::size_t c = 0; c < row.size(); ++c)
      between_[c] = std::lerp(row[c], last_row_[c], back);
    sink_(origin_ + offset, between_);
  }
  last_time_ = time;
  last_row_.assign(row.begin(), row.end());
}

}  // namespace hymm::io
