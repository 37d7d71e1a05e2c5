#pragma once

#include "frontend/pattern.h"
#include "frontend/speech/spectra.h"

namespace hymm {

struct CepstraSettings {
  SpeechOptions::Cepstra type = SpeechOptions::Cepstra::mfcc;
  int coefficients = 13;  ///< the first is loudness
  int deltas = 2;
  double floor = 1e-4;  ///< added to band powers, whose peak level is 1
  /// The share of the word's mean that is taken out of each coefficient; the last serves for all
  /// that follow. The mean holds the microphone and the voice, but also the word.
  std::vector<float> mean_shares = {0, 0.5F};
  bool margins = true;  ///< whether the frames around the word are kept
};

/// Cepstra with their differences, from a pattern of speech.
ViewPointer make_cepstra_view(const SpectrumAnalyzer& analyzer, const CepstraSettings& settings);
/// CepstraSettings::mean_shares for these examples: as much as the means differ within classes,
/// against between them. That is little for one voice in one place, and about half for many.
std::vector<float> fit_mean_shares(const SpectrumAnalyzer& analyzer, CepstraSettings settings,
                                   std::span<const Pattern> patterns, std::span<const int> labels);
ViewPointer load_cepstra_view(const Record& record);

/// The cepstrum of the all-pole model that fits an autocorrelation, by Levinson and Durbin's
/// recursion. `cepstrum[0]` is the logarithm of the residual power.
void lpc_cepstrum(std::span<const float> autocorrelation, std::span<float> cepstrum);

}  // namespace hymm
