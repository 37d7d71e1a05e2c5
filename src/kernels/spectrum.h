#pragma once

#include <vector>

#include "hymm/matrix.h"

namespace hymm::kernels {

/// Weights on a run of the bins of a power spectrum.
struct Filter {
  int first_bin = 0;
  std::vector<float> weights;
};

/// All that is the same for every frame.
struct SpectrumPlan {
  /// `size` is a power of two, from 8 and the window's length up. Bins run from 0 to size / 2.
  SpectrumPlan(std::vector<float> frame_window, int size, std::vector<Filter> band_filters);

  std::vector<float> window;
  int fft_size;
  std::vector<Filter> filters;
  std::vector<float> cosines;  ///< of 2 pi k / fft_size
  std::vector<float> sines;
  std::vector<int> bit_reversed;  ///< over fft_size / 2
};

/// For each row of `frames`: takes out its mean, applies the window, and sums its power spectrum
/// through each filter. A row's result does not depend on the rows beside it, to the bit.
void band_powers(const SpectrumPlan& plan, MatrixView frames, MutableMatrixView bands);

}  // namespace hymm::kernels
