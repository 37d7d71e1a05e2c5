// Cutting a recording of words said one by one into examples. It needs no model.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "hymm/signal.h"

namespace hymm {

struct Take {
  Audio audio;       ///< the word, with a little of the background on both sides
  double start = 0;  ///< of `audio`, in seconds since the recording began
  double level = 0;  ///< at its loudest, in decibels on a scale that all takes share
};

/// Finds what stands out from the background, as the first pass of Stream does.
class TakeCutter {
 public:
  static constexpr double kUsualPause = 0.35;

  /// Sounds that are less than `pause` seconds apart are one take.
  explicit TakeCutter(int rate, double pause = kUsualPause);
  TakeCutter(TakeCutter&&) noexcept;
  ~TakeCutter();

  /// Takes mono sound, and returns the takes that it completes.
  std::vector<Take> push(std::span<const float> samples);
  std::vector<Take> finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hymm
