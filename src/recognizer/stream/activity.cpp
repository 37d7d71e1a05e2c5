#include "recognizer/stream/activity.h"

#include <algorithm>

#include "core/numeric.h"
#include "frontend/speech/endpoints.h"
#include "kernels/elementwise.h"

namespace hymm {

Activity::Activity(const ActivitySettings& settings)
    : settings_(settings),
      levels_(1, std::max({settings.memory, settings.steady, settings.longest})) {}

std::vector<float> Activity::levels_in(Period period) const {
  const std::span<const float> levels = levels_.values(period);
  return {levels.begin(), levels.end()};
}

float Activity::recent_peak() const {
  return peak_ * power_ratio(-settings_.fade * static_cast<double>(levels_.now() - peak_time_));
}

float Activity::floor_of(Period period) const {
  return quantile(levels_in(period), settings_.quiet_share);
}

bool Activity::is_steady(Period period) const {
  constexpr double kLeeway = 2;  // a word hardly above the onset, in its background, is not steady
  return kernels::maximum(without_clicks(levels_in(period), settings_.click)) <
         floor_of(period) * power_ratio(settings_.onset - kLeeway);
}

float Activity::current_floor() {
  const Moment now = levels_.now();
  const float floor = floor_of({std::max(floor_since_, now - settings_.memory), now});
  if (!in_stretch_ || now < settings_.steady) return floor;
  const Period lately{now - settings_.steady, now};
  if (!is_steady(lately)) return floor;
  floor_since_ = lately.begin;
  return floor_of(lately);
}

std::optional<Stretch> Activity::find() {
  const Moment now = levels_.now();
  consumed_ = std::max(consumed_, now - settings_.longest);
  searched_ = std::max(searched_, consumed_);
  if (now - searched_ < settings_.click) return std::nullopt;

  const std::vector<float> levels = without_clicks(levels_in({searched_, now}), settings_.click);
  const float floor = current_floor();
  const float faintest =
      std::max(kernels::maximum(levels), recent_peak()) * power_ratio(-settings_.range);
  const float hold = std::max(floor * power_ratio(settings_.hold), faintest);
  const float onset = std::max(floor * power_ratio(settings_.onset),
                               recent_peak() * power_ratio(-settings_.afterglow));

  Period run{searched_, searched_};
  float peak = 0;
  for (Moment t = searched_; t < now; ++t) {
    const float level = levels[t - searched_];
    if (level <= hold) continue;
    const bool apart = run.size() == 0 || t - run.end >= settings_.pause;
    if (apart && peak > 0) break;
    if (apart) run.begin = t;
    run.end = t + 1;
    // A run that reaches back into what was quiet in its time is a background that has stopped.
    // One that goes on from what was consumed is more speech.
    const bool has_onset = run.begin > searched_ || searched_ == consumed_ || in_stretch_;
    if (level > onset && has_onset) peak = std::max(peak, level);
  }
  in_stretch_ = peak > 0;
  if (in_stretch_) {
    const bool closed = now - run.end >= settings_.pause;
    return Stretch{run, peak, closed, !closed && is_steady({run.begin, now})};
  }
  searched_ = std::max(searched_, now - settings_.hindsight);
  return std::nullopt;
}

Period Activity::core_of(Period stretch) const {
  const std::vector<float> levels = levels_in(stretch);
  const float hold = quantile(levels, 0.3) * power_ratio(settings_.hold);
  Period core = stretch;
  while (core.size() > 0 && levels[core.begin - stretch.begin] <= hold) ++core.begin;
  while (core.size() > 0 && levels[core.end - 1 - stretch.begin] <= hold) --core.end;
  return core;
}

void Activity::consume(Moment moment) {
  if (moment > searched_) {
    const float peak =
        kernels::maximum(without_clicks(levels_in({searched_, moment}), settings_.click));
    peak_ = std::max(recent_peak(), peak);
    peak_time_ = levels_.now();
  }
  consumed_ = std::max(consumed_, moment);
}

}  // namespace hymm
