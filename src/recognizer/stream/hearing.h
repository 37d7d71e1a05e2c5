#pragma once

#include <functional>
#include <span>

#include "frontend/speech/speech_front_end.h"
#include "recognizer/stream/activity.h"

namespace hymm {

/// The causal half of listening: samples to band powers, and those to stretches of activity.
class Hearing {
 public:
  /// Called at fixed frames, however the samples are chunked, with the first stretch that is not
  /// consumed. `ended` says that no more sound will come, and then it must consume the stretch.
  using Listener = std::function<void(const Stretch& stretch, bool ended)>;

  /// The front end must outlive this. Throws Error for a rate past the limits.
  Hearing(const SpeechFrontEnd& front_end, int rate, const ActivitySettings& settings);

  /// Throws Error, and takes none of the samples, if one is not finite.
  void push(std::span<const float> samples, const Listener& listener);
  void finish(const Listener& listener);

  Activity& activity() { return activity_; }
  const History& powers() const { return powers_; }
  /// The time between a frame and the one before it.
  double seconds_at(Moment frame) const;

 private:
  void add_frames(const Matrix& powers, const Listener& listener);

  const SpeechFrontEnd* front_end_;
  SpectrumStream spectra_;
  History powers_;
  Activity activity_;
};

}  // namespace hymm
