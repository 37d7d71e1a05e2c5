#pragma once

#include <vector>

#include "hymm/options.h"
#include "kernels/spectrum.h"

namespace hymm {

struct FilterBank {
  std::vector<kernels::Filter> filters;
  std::vector<float> centres;  ///< in hertz
};

/// Triangles of height 1 over the bins of an FFT. Pre-emphasis, 1 - `emphasis` z^-1, is folded into
/// their weights. `bands` counts for the mel bank alone.
FilterBank make_filter_bank(SpeechOptions::Filters type, int bands, int rate, int fft_size,
                            double emphasis);

/// The power gain of pre-emphasis at a frequency.
double emphasis_gain(double emphasis, double hertz, int rate);

}  // namespace hymm
