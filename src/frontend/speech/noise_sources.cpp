#include "frontend/speech/noise_sources.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"

namespace hymm {
namespace {

constexpr int kNoiseFrames = 2000;

Matrix white_noise_powers(const SpectrumAnalyzer& analyzer, Random& random) {
  std::vector<float> samples(kNoiseFrames * analyzer.settings().hop);
  for (float& sample : samples) sample = random.uniform(-1, 1);
  return analyzer.analyze(samples);
}

/// From a few voices at the start to a crowd at the end. Half of the words run backwards, so that
/// the background is not just the vocabulary.
Matrix babble_powers(std::span<const Pattern> training, const Matrix& white, Random& random) {
  constexpr int kFewestVoices = 4;
  constexpr int kMostVoices = 30;
  Matrix babble(2 * kNoiseFrames, white.cols());
  for (int voice = 0; voice < kMostVoices; ++voice) {
    int t = babble.rows() * std::max(0, voice - kFewestVoices) / kMostVoices;
    while (t < babble.rows()) {
      const Matrix& word = training[random.below(length(training))].values;
      const bool backwards = random.chance(0.5F);
      const float gain = random.factor(3);
      for (int row = random.below(divide_up(word.rows(), 4));
           row < word.rows() && t < babble.rows(); ++row) {
        kernels::add_scaled(word.row(backwards ? word.rows() - 1 - row : row), gain,
                            babble.row(t++));
      }
    }
  }
  // Voices add as waves, not as powers, so each band flickers as it does in noise.
  ColumnMoments moments;
  moments.add(white);
  const std::vector<float> means = moments.means();
  for (int t = 0; t < babble.rows(); ++t) {
    for (int b = 0; b < babble.cols(); ++b)
      babble(t, b) *= white(t % white.rows(), b) / (means[b] + 1e-20F);
  }
  return babble;
}

}  // namespace

NoiseSources::NoiseSources(const SpeechFrontEnd& front_end, std::span<const Pattern> training,
                           std::span<const Audio> recordings, Random random)
    : white(white_noise_powers(front_end.analyzer(), random)),
      babble(babble_powers(training, white, random)) {
  std::vector<Matrix> parts;
  for (const Audio& recording : recordings)
    parts.push_back(front_end.analyzer().analyze(recording));
  recorded = stack_rows(parts);
}

}  // namespace hymm
