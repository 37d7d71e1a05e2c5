#include "hymm/takes.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/numeric.h"
#include "hymm/error.h"
#include "recognizer/stream/hearing.h"

namespace hymm {
namespace {

constexpr double kLongestTakePause = 5;

SpeechFrontEnd front_end_at(int rate) {
  const auto sample = std::make_shared<const Signal>(Audio{.rate = rate});
  return {std::span(&sample, 1), {}};
}

ActivitySettings take_settings(double pause, double frames_per_second) {
  if (!(pause > 0 && pause <= kLongestTakePause)) {
    throw OptionError("the pause between takes must be above 0, and at most 5 seconds");
  }
  return {.pause = std::max(1, nearest_int(pause * frames_per_second)), .longest = 3000};
}

}  // namespace

struct TakeCutter::State {
  State(int sample_rate, double pause)
      : rate(sample_rate),
        front_end(front_end_at(rate)),
        hearing(front_end, rate, take_settings(pause, front_end.analyzer().frames_per_second())),
        samples(1, (nearest_int(hearing.seconds_at(hearing.activity().settings().longest)) + 3) *
                       rate) {}

  void look(const Stretch& stretch, bool ended) {
    constexpr int kMarginFrames = 22;
    if (!stretch.closed && !ended) return;
    Activity& activity = hearing.activity();
    const int margin = std::min(kMarginFrames, 2 * activity.settings().pause / 3);
    const auto sample_at = [&](Moment frame) {
      return std::clamp<Moment>(std::llround(hearing.seconds_at(frame) * rate), samples.oldest(),
                                samples.now());
    };
    const Period kept{sample_at(stretch.period.begin - margin),
                      sample_at(stretch.period.end + margin)};
    const std::span<const float> sound = samples.values(kept);
    takes.push_back({.audio = {{sound.begin(), sound.end()}, rate},
                     .start = static_cast<double>(kept.begin) / rate,
                     .level = 10 * std::log10(stretch.peak)});
    activity.consume(stretch.period.end);
  }

  int rate;
  SpeechFrontEnd front_end;
  Hearing hearing;
  History samples;
  std::vector<Take> takes;
};

TakeCutter::TakeCutter(int rate, double pause) : state_(std::make_unique<State>(rate, pause)) {}
TakeCutter::TakeCutter(TakeCutter&&) noexcept = default;
TakeCutter::~TakeCutter() = default;

std::vector<Take> TakeCutter::push(std::span<const float> samples) {
  // A second at a time, so that the samples of each stretch are still held when it is found.
  while (!samples.empty()) {
    const auto second = samples.first(std::min<std::size_t>(samples.size(), state_->rate));
    state_->samples.append(second);
    state_->hearing.push(second, std::bind_front(&State::look, state_.get()));
    samples = samples.subspan(second.size());
  }
  return std::exchange(state_->takes, {});
}

std::vector<Take> TakeCutter::finish() {
  state_->hearing.finish(std::bind_front(&State::look, state_.get()));
  return std::exchange(state_->takes, {});
}

}  // namespace hymm
