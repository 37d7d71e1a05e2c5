// The steps of a convolutional network that lie between its matrix products.
#pragma once

#include <algorithm>
#include <span>

#include "hymm/matrix.h"

namespace hymm::kernels {

/// Which steps of a sequence an output step reads: `taps` of them, `dilation` apart, centred on
/// `stride` times its own index. Steps outside the sequence read as the nearest end.
struct Taps {
  int taps = 1;
  int dilation = 1;
  int stride = 1;

  int outputs(int steps) const { return (steps + stride - 1) / stride; }
  int source(int step, int tap, int steps) const {
    return std::clamp(step * stride + (tap - taps / 2) * dilation, 0, steps - 1);
  }
};

/// Each row of `columns` becomes its taps of `sequence` side by side, and then a 1 for the bias.
void gather_taps(MatrixView sequence, Taps taps, MutableMatrixView columns);
/// The transpose of that: adds each tap of `columns` to the step that it came from.
void scatter_taps(MatrixView columns, Taps taps, MutableMatrixView sequence);

/// x = max(x, 0), and sum += x.
void rectify_and_add(std::span<float> x, std::span<float> sum);
/// active = gradient where active > 0, and 0 elsewhere.
void pass_where_active(std::span<const float> gradient, std::span<float> active);
/// x *= factors.
void multiply_in_place(std::span<float> x, std::span<const float> factors);

/// In every row, x -= ln sum e^x.
void log_softmax_rows(MutableMatrixView x);

struct AdamStep {
  float rate;
  float momentum;
  float square_momentum;
  float keep;  ///< 1 less the weight decay
};

/// Updates the two running moments, and moves the weights by rate * mean / sqrt(square).
void adam_update(const AdamStep& step, std::span<const float> gradient, std::span<float> mean,
                 std::span<float> square, std::span<float> weights);

}  // namespace hymm::kernels
