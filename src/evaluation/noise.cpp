#include "evaluation/noise.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/numeric.h"
#include "frontend/speech/resampler.h"

namespace hymm::evaluation {
namespace {

double variance_of(std::span<const float> samples) {
  const double centre = mean(samples);
  double squares = 0;
  for (const float sample : samples) squares += square(sample - centre);
  return squares / std::max(1, length(samples));
}

}  // namespace

double speech_power(const Audio& audio) {
  constexpr int kReach = 4;
  const std::span samples(audio.samples);
  const int step = std::max(1, audio.rate / 50);
  const int frames = length(samples) / step;
  std::vector<double> padded(frames + 2 * kReach);
  for (int t = 0; t < frames; ++t)
    padded[t + kReach] = variance_of(samples.subspan(t * step, step));

  std::vector<double> powers(frames);
  double loudest = 0;
  for (int t = 0; t < frames; ++t) {
    const auto first = padded.begin() + t;
    powers[t] = quantile(std::vector(first, first + 2 * kReach + 1), 0.5);
    loudest = std::max(loudest, powers[t]);
  }
  if (loudest == 0) return variance_of(samples);  // too short for the median to keep any of it
  std::erase_if(powers, [&](double power) { return power < loudest / 100; });
  return mean(powers);
}

NoiseMixer::NoiseMixer(const Noise& noise) : noise_(noise) {
  if (noise.recording && variance_of(noise.recording->samples) == 0) {
    fail("{}: this noise is silent; give a recording with sound in it", noise.name);
  }
}

Audio NoiseMixer::mix(const Audio& speech, double snr, Random random) {
  const std::vector<float> noise = excerpt(length(speech.samples), speech.rate, random);
  const double noise_power = variance_of(noise);
  Audio mixed = speech;
  if (noise_power == 0) return mixed;
  const auto gain =
      static_cast<float>(std::sqrt(speech_power(speech) / noise_power / std::pow(10, snr / 10)));
  for (int i = 0; i < length(noise); ++i) mixed.samples[i] += gain * noise[i];
  return mixed;
}

std::vector<float> NoiseMixer::excerpt(int size, int rate, Random& random) {
  std::vector<float> samples(size);
  if (!noise_.recording) {
    for (float& sample : samples) sample = random.normal();
    return samples;
  }
  std::unique_lock lock(mutex_);
  Audio& recording = recording_at_rate_[rate];
  if (recording.rate == 0) recording = resample(*noise_.recording, rate);
  lock.unlock();

  const int available = length(recording.samples);
  if (available == 0) return samples;
  const int start = random.below(std::max(1, available - size));
  for (int i = 0; i < size; ++i) samples[i] = recording.samples[(start + i) % available];
  return samples;
}

}  // namespace hymm::evaluation
