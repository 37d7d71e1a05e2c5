// Fixed convolutions over time, a different one in each column. Columns are whole vectors.
#pragma once

#include <span>

#include "hymm/matrix.h"

namespace hymm::kernels {

inline constexpr int kFilterTaps = 9;

/// out(t, c) = sum over k of taps(k, c) x(t + k dilation, c). The caller pads x.
void filter_columns(MatrixView x, MatrixView taps, int dilation, MutableMatrixView out);

/// shares(c) is the share of rows where x(t, c) > thresholds(c). moments(c) is the same with row t
/// weighted by how early it is, from nearly 1 down to nearly -1.
void pool_above(MatrixView x, std::span<const float> thresholds, std::span<float> shares,
                std::span<float> moments);

}  // namespace hymm::kernels
