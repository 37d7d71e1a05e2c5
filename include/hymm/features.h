// The feature extractors on their own. Sequences have a row per step.
#pragma once

#include <span>

#include "hymm/options.h"
#include "hymm/signal.h"

namespace hymm::features {

/// Sound is cut into whole windows, with no padding. Each loses its mean, and is tapered by a Hann
/// window and transformed at the next power of two.
struct SpectrumOptions {
  double window = 0.025;  ///< seconds
  double hop = 0.010;
  SpeechOptions::Filters filters = SpeechOptions::Filters::mel;
  int bands = 32;          ///< of the mel bank, from 60 Hz to 0.465 of the rate
  double emphasis = 0.97;  ///< the a of 1 - a z^-1
};

/// The natural logarithm of each band's power, with a floor 80 dB under the strongest.
Matrix log_spectra(std::span<const float> samples, int rate, const SpectrumOptions& options = {});
/// The first coefficients of the orthonormal DCT-II of those.
Matrix mfcc(std::span<const float> samples, int rate, int coefficients = 13,
            const SpectrumOptions& options = {});
/// Cepstra of an all-pole model of order `coefficients` - 1. `filters` and `bands` are ignored.
Matrix lpcc(std::span<const float> samples, int rate, int coefficients = 13,
            const SpectrumOptions& options = {});

/// Each row followed by `orders` orders of its slope over five steps.
Matrix with_deltas(MatrixView sequence, int orders = 2);

// `kind` is InputKind::character, InputKind::signature, or InputKind::automatic to judge by sight.

/// The ink without its paper, centred, scaled and straightened: 0 is paper and 1 is ink.
Matrix normalized_ink(const Image& image, InputKind kind, const InkOptions& options = {});
/// Even steps round that ink. A row holds the position, the direction and the turn.
Matrix contour(const Image& image, InputKind kind, const InkOptions& options = {});
/// One row: how much of that ink's edge faces each of 12 directions, in each of 7 by 7 zones.
Matrix edge_directions(const Image& image, InputKind kind, const InkOptions& options = {});

}  // namespace hymm::features
