// Kernels over flat arrays of any length.
#pragma once

#include <span>

#include "hymm/matrix.h"

namespace hymm::kernels {

/// x = e^(scale x); 0 where the exponent is below -80.
void exp_in_place(std::span<float> x, float scale = 1);
/// x = ln(x + floor).
void log_in_place(std::span<float> x, float floor = 0);
/// x = sqrt(max(x, 0)).
void sqrt_in_place(std::span<float> x);
/// x = 1 / (1 + e^-x).
void sigmoid_in_place(std::span<float> x);
/// x = scale x + offset.
void scale_in_place(std::span<float> x, float scale, float offset = 0);
/// y += scale x.
void add_scaled(std::span<const float> x, float scale, std::span<float> y);

float dot(std::span<const float> x, std::span<const float> y);
float sum(std::span<const float> x);
float maximum(std::span<const float> x);

/// Turns x into e^x / sum e^x, and returns the logarithm of that sum.
float softmax_in_place(std::span<float> x);

/// In every row, x = (x - offsets) * scales.
void standardize_rows(MutableMatrixView x, std::span<const float> offsets,
                      std::span<const float> scales);

}  // namespace hymm::kernels
