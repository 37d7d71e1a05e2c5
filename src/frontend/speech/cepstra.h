#pragma once

#include "frontend/pattern.h"
#include "frontend/speech/spectra.h"

namespace hymm {

struct CepstraSettings {
  SpeechOptions::Cepstra type = SpeechOptions::Cepstra::mfcc;
  int coefficients = 13;  ///< the first is loudness
  int deltas = 2;
  double floor = 1e-4;  ///< added to band powers, whose peak level is 1
  /// The share of the word's mean cepstrum that is taken out. The mean holds the microphone and
  /// the voice, but in one short word it also holds the word.
  double mean_share = 0.5;
  bool margins = true;  ///< whether the frames around the word are kept
};

/// Cepstra with their differences, from a pattern of speech.
ViewPointer make_cepstra_view(const SpectrumAnalyzer& analyzer, const CepstraSettings& settings);
ViewPointer load_cepstra_view(const Record& record);

/// The cepstrum of the all-pole model that fits an autocorrelation, by Levinson and Durbin's
/// recursion. `cepstrum[0]` is the logarithm of the residual power.
void lpc_cepstrum(std::span<const float> autocorrelation, std::span<float> cepstrum);

}  // namespace hymm
