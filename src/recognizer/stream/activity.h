// The first pass of a stream: where something stands out from the background.
#pragma once

#include <optional>
#include <vector>

#include "recognizer/stream/history.h"

namespace hymm {

/// Lengths are in steps, and levels in decibels of power. The values here suit speech.
struct ActivitySettings {
  int memory = 400;           ///< the floor is taken from this many of the latest levels,
  double quiet_share = 0.15;  ///< and this share of them lies under it
  double onset = 11;          ///< a stretch peaks this far above the floor, which babble does not,
  double hold = 7;            ///< lasts while it is this far above,
  double range = 32;          ///< and leaves out what is this far below the recent peak
  double fade = 0.1;          ///< of that peak, each step
  int click = 7;              ///< anything shorter is not heard
  int pause = 28;             ///< ends a stretch
  int hindsight = 100;        ///< a stretch may be found this late, as the floor becomes known
  int longest = 1000;         ///< of a longer stretch, the start is forgotten
};

struct Stretch {
  Period period;
  float peak = 0;
  bool closed = false;  ///< by a pause
};

/// It judges the steps that are not yet consumed afresh each time, so that what seemed loud after
/// a fan came on melts away once the floor has risen.
class Activity {
 public:
  explicit Activity(const ActivitySettings& settings);

  const ActivitySettings& settings() const { return settings_; }
  void add(float level) { levels_.append({&level, 1}); }
  /// The first stretch that is not consumed.
  std::optional<Stretch> find();
  /// Everything before `moment` has been dealt with.
  void consume(Moment moment);
  Moment consumed() const { return consumed_; }

 private:
  std::vector<float> levels_in(Period period) const;
  float recent_peak() const;

  ActivitySettings settings_;
  History levels_;
  Moment consumed_ = 0;
  Moment searched_ = 0;  // nothing before it is looked at again
  float peak_ = 0;       // of what was consumed, as of `peak_time_`
  Moment peak_time_ = 0;
};

}  // namespace hymm
