#include "frontend/speech/resampler.h"

#include <soxr.h>

#include "core/fail.h"
#include "core/limits.h"

namespace hymm {

Resampler::Resampler(int from_rate, int to_rate)
    : ratio_(static_cast<double>(to_rate) / from_rate), converter_(nullptr, soxr_delete) {
  if (from_rate < limits::kLowestSampleRate || from_rate > limits::kHighestSampleRate) {
    fail("its sample rate is {} Hz, outside {} to {}; resample it", from_rate,
         limits::kLowestSampleRate, limits::kHighestSampleRate);
  }
  if (from_rate == to_rate) return;
  soxr_quality_spec_t quality = soxr_quality_spec(SOXR_MQ, 0);
  quality.passband_end = 0.93;  // the top of the mel bank
  soxr_error_t error = nullptr;
  converter_.reset(soxr_create(from_rate, to_rate, 1, &error, nullptr, &quality, nullptr));
  if (error != nullptr) fail("cannot resample from {} to {} Hz: {}", from_rate, to_rate, error);
}

void Resampler::push(std::span<const float> input, std::vector<float>& output) {
  if (!converter_) {
    output.insert(output.end(), input.begin(), input.end());
  } else if (!input.empty()) {
    process(input.data(), input.size(), output);
  }
}

void Resampler::finish(std::vector<float>& output) {
  if (converter_) process(nullptr, 0, output);  // to soxr, null is the end of the input
}

void Resampler::process(const float* input, std::size_t count, std::vector<float>& output) {
  const std::size_t room = static_cast<std::size_t>(count * ratio_) + 1024;
  for (std::size_t made = room; made == room; count = 0) {
    const std::size_t start = output.size();
    output.resize(start + room);
    // With nowhere to say how much it used, soxr takes the whole input.
    const soxr_error_t error =
        soxr_process(converter_.get(), input, count, nullptr, &output[start], room, &made);
    if (error != nullptr) fail("cannot resample: {}", error);
    output.resize(start + made);
  }
}

Audio resample(const Audio& audio, int rate) {
  Resampler resampler(audio.rate, rate);
  Audio result{.rate = rate};
  resampler.push(audio.samples, result.samples);
  resampler.finish(result.samples);
  return result;
}

}  // namespace hymm
