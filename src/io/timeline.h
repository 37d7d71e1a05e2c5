// From the times that rows were stamped with to even steps.
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace hymm::io {

/// What a column of times says about the sampling.
struct Timeline {
  double step = 0;  ///< the usual one, in the column's unit; 0 if time stands still
  double unit = 0;  ///< in seconds; 0 if the column only counts
  /// Whether rows were stamped in batches, or by a coarse clock. Their steps are taken as even.
  bool batched = false;

  /// Steps per second, or `otherwise` if the column does not tell.
  double rate(double otherwise) const {
    return step > 0 && unit > 0 ? 1 / (step * unit) : otherwise;
  }
};

/// `times` never fall. `stated_unit` is 0 if the unit must be found from them.
Timeline find_timeline(std::span<const double> times, double stated_unit);

/// Interpolates rows that come at uneven times.
class Resampler {
 public:
  using Sink = std::function<void(double time, std::span<const float> row)>;
  /// A longer pause, in steps, is no part of a movement: it is left out, not filled in.
  static constexpr int kLongestPause = 50;

  Resampler(double step, Sink sink) : step_(step), sink_(std::move(sink)) {}

  /// Passes on every step up to `time`.
  void add(double time, std::span<const float> row);

 private:
  double step_;
  Sink sink_;
  double origin_ = 0;
  double steps_done_ = 0;  // since origin_
  double last_time_ = 0;
  std::vector<float> last_row_;
  std::vector<float> between_;
};

}  // namespace hymm::io
