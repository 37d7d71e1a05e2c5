#include "support/tunes.h"

#include <cmath>
#include <numbers>

namespace hymm::testing {

Audio tune_of(const std::string& word, Random& random, int rate) {
  Audio audio{std::vector<float>(rate / 5), rate};
  const int period = static_cast<int>(rate / (120 * random.factor(1.15F)));
  for (const char letter : word) {
    const int samples = static_cast<int>(0.12F * rate * random.factor(1.15F));
    const std::size_t start = audio.samples.size();
    audio.samples.resize(start + samples);
    const int vowel = letter - 'a';
    for (const int formant : {300 + vowel % 4 * 200, 1200 + vowel * 3 % 8 * 280}) {
      // A resonator, 100 Hz wide, struck once each pitch period.
      const double hertz = formant * random.factor(1.03F);
      const double damping = std::exp(-100 * std::numbers::pi / rate);
      const double feedback = 2 * damping * std::cos(2 * std::numbers::pi * hertz / rate);
      const double strike = 0.15 * std::sin(2 * std::numbers::pi * hertz / rate);
      double last = 0;
      double before = 0;
      for (int n = 0; n < samples; ++n) {
        const double next =
            feedback * last - damping * damping * before + (n % period == 0 ? strike : 0);
        before = last;
        audio.samples[start + n] += static_cast<float>(last = next);
      }
    }
  }
  audio.samples.resize(audio.samples.size() + rate / 5);
  for (float& sample : audio.samples) sample += random.uniform(-0.001F, 0.001F);
  return audio;
}

std::vector<Example> tune_examples(const std::vector<std::string>& words, int takes, int seed,
                                   int rate) {
  Random random(seed);
  std::vector<Example> examples;
  for (const std::string& word : words) {
    for (int take = 0; take < takes; ++take) {
      examples.push_back({.name = word + std::to_string(take),
                          .label = word,
                          .signal = std::make_shared<Signal>(tune_of(word, random, rate))});
    }
  }
  return examples;
}

}  // namespace hymm::testing
