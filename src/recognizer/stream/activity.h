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
  double range = 32;          ///< and leaves out what is this far below its peak
  double afterglow = 20;      ///< no stretch peaks this far below the last one,
  double fade = 0.15;         ///< whose peak is remembered this much lower each step
  int click = 7;              ///< anything shorter is not heard
  int pause = 28;             ///< ends a stretch
  int hindsight = 100;        ///< a stretch may be found this late, as the floor becomes known
  int steady = 150;    ///< a level that varies less than `onset` for this long is the new floor
  int longest = 1000;  ///< of a longer stretch, the start is forgotten
};

struct Stretch {
  Period period;
  float peak = 0;
  bool closed = false;  ///< by a pause
  bool steady = false;  ///< so far, it may be a background that has just come on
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
  /// The part of a stretch that stands out from the rest of it; empty if none does.
  Period core_of(Period stretch) const;
  /// Everything before `moment` has been dealt with.
  void consume(Moment moment);
  Moment consumed() const { return consumed_; }

 private:
  std::vector<float> levels_in(Period period) const;
  float recent_peak() const;
  float floor_of(Period period) const;
  bool is_steady(Period period) const;
  float current_floor();

  ActivitySettings settings_;
  History levels_;
  Moment consumed_ = 0;
  Moment searched_ = 0;  // nothing before it is looked at again
  Moment floor_since_ = 0;
  bool in_stretch_ = false;  // at the last look
  float peak_ = 0;           // of what was consumed, as of `peak_time_`
  Moment peak_time_ = 0;
};

}  // namespace hymm
