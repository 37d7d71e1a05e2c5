#include "recognizer/stream/activity.h"

#include <algorithm>

#include "core/numeric.h"
#include "frontend/speech/endpoints.h"
#include "kernels/elementwise.h"

namespace hymm {

Activity::Activity(const ActivitySettings& settings)
    : settings_(settings), levels_(1, std::max(settings.memory, settings.longest)) {}

std::vector<float> Activity::levels_in(Period period) const {
  const std::span<const float> levels = levels_.values(period);
  return {levels.begin(), levels.end()};
}

float Activity::recent_peak() const {
  return peak_ * power_ratio(-settings_.fade * static_cast<double>(levels_.now() - peak_time_));
}

std::optional<Stretch> Activity::find() {
  const Moment now = levels_.now();
  consumed_ = std::max(consumed_, now - settings_.longest);
  searched_ = std::max(searched_, consumed_);
  if (now - searched_ < settings_.click) return std::nullopt;

  const std::vector<float> levels = without_clicks(levels_in({searched_, now}), settings_.click);
  const float floor = quantile(levels_in({std::max<Moment>(0, now - settings_.memory), now}),
                               settings_.quiet_share);
  const float faintest =
      std::max(kernels::maximum(levels), recent_peak()) * power_ratio(-settings_.range);
  const float hold = std::max(floor * power_ratio(settings_.hold), faintest);
  const float onset = floor * power_ratio(settings_.onset);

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
    const bool has_onset = run.begin > searched_ || searched_ == consumed_;
    if (level > onset && has_onset) peak = std::max(peak, level);
  }
  if (peak > 0) return Stretch{run, peak, now - run.end >= settings_.pause};
  searched_ = std::max(searched_, now - settings_.hindsight);
  return std::nullopt;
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
