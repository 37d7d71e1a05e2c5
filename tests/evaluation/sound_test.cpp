#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/numeric.h"
#include "evaluation/noise.h"
#include "evaluation/survey.h"
#include "hymm/error.h"

namespace hymm::evaluation {
namespace {

Audio sine_wave(double hertz, float amplitude, double seconds, int rate = 8000) {
  Audio audio{std::vector<float>(nearest_int(seconds * rate)), rate};
  for (int i = 0; i < length(audio.samples); ++i) {
    audio.samples[i] = amplitude * std::sin(2 * std::numbers::pi * hertz * i / rate);
  }
  return audio;
}

std::vector<float> added_noise(const Noise& noise, const Audio& speech, double snr) {
  std::vector<float> added = NoiseMixer(noise).mix(speech, snr, Random(1)).samples;
  for (int i = 0; i < length(added); ++i) added[i] -= speech.samples[i];
  return added;
}

double power_of(std::vector<float> samples) {
  for (float& sample : samples) sample *= sample;
  return mean(samples);
}

TEST(Noise, IsSetAgainstTheWordWhateverSurroundsIt) {
  Audio word = sine_wave(500, 0.2F, 0.5);
  EXPECT_NEAR(power_of(added_noise({}, word, 10)), 0.002, 1e-5);
  word.samples.resize(24'000);
  word.samples[20'000] = 50;  // a click with far more energy than the word
  EXPECT_NEAR(power_of(added_noise({}, word, 20)), 0.0002, 1e-6);
}

TEST(Noise, RecordingKeepsItsPitchAndLoops) {
  const Noise hum{.recording = sine_wave(100, 0.9F, 0.5, 44'100)};
  const std::vector<float> added = added_noise(hum, sine_wave(500, 0.2F, 2), 0);
  int crossings = 0;
  for (int i = 1; i < length(added); ++i) crossings += added[i - 1] < 0 && added[i] >= 0 ? 1 : 0;
  EXPECT_NEAR(crossings, 200, 4);
  EXPECT_NEAR(power_of(added), 0.02, 1e-4);
}

TEST(Noise, SilentRecordingIsRefused) {
  const Noise silence{.recording = sine_wave(100, 0, 1)};
  EXPECT_THROW(NoiseMixer{silence}, Error);
}

TEST(Survey, TellsClippedFromLoudAndSilentFromQuiet) {
  Audio overdriven = sine_wave(440, 3, 0.3);
  for (float& sample : overdriven.samples) sample = std::clamp(sample, -1.0F, 1.0F);
  EXPECT_TRUE(looks_clipped(overdriven));
  EXPECT_FALSE(looks_clipped(sine_wave(440, 1, 0.3)));
  EXPECT_TRUE(looks_silent(sine_wave(440, 1e-4F, 0.3)));
  EXPECT_FALSE(looks_silent(sine_wave(440, 0.01F, 0.3)));
  EXPECT_TRUE(looks_silent(Image{2, 1, {250, 255}}));
  EXPECT_FALSE(looks_silent(Image{2, 1, {0, 255}}));
}

}  // namespace
}  // namespace hymm::evaluation
