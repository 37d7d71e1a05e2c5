#pragma once

#include <memory>
#include <span>
#include <vector>

#include "hymm/signal.h"

struct soxr;

namespace hymm {

/// Changes the sample rate of a stream, without shifting it in time.
class Resampler {
 public:
  Resampler(int from_rate, int to_rate);

  /// Appends to `output` the samples that `input` completes.
  void push(std::span<const float> input, std::vector<float>& output);
  /// Appends the rest.
  void finish(std::vector<float>& output);

 private:
  void process(const float* input, std::size_t count, std::vector<float>& output);

  double ratio_;
  std::unique_ptr<soxr, void (*)(soxr*)> converter_;  // null when the rates are equal
};

Audio resample(const Audio& audio, int rate);

}  // namespace hymm
