// Gaussians by their distances from a frame. The matrix product of mixture.h cancels away
// its digits unless every variance is near that of the whole data; this needs no such promise.
#pragma once

#include <span>

#include "hymm/matrix.h"

namespace hymm::kernels {

/// The row of the dimensions i > j in a table of pairs.
constexpr int pair_row(int i, int j) { return i * (i - 1) / 2 + j; }

/// A column per Gaussian, in a multiple of kLanes, and a row per dimension.
struct GaussianColumns {
  Matrix means;
  Matrix scales;     ///< 1 / sqrt(2 variance), given the dimensions before
  Matrix constants;  ///< one row: ln(weight density) at the mean
  /// Empty for diagonal covariances. Else a row for each pair of dimensions i > j: how much of the
  /// scaled residual of j comes out of that of i, as in forward substitution by a Cholesky factor.
  Matrix shears;
};

/// to = (from - offsets) scales, where `offsets` and `scales` repeat as often as it takes. Returns
/// whether every result lies within 1e15 of 0.
bool shift_and_scale(std::span<const double> from, std::span<const double> offsets,
                     std::span<const double> scales, float* to);
bool shift_and_scale(std::span<const float> from, std::span<const double> offsets,
                     std::span<const double> scales, float* to);

/// ln(weight density) of each frame under each Gaussian, with distances capped at 1e20.
Matrix log_densities(const GaussianColumns& gaussians, MatrixView frames);

/// With w the frames' weights for a Gaussian and d their differences from its mean: a row of
/// sum w d for each dimension, then one of sum w d^2 for each, then one of sum w. With
/// shears, a row of sum w d_i d_j follows for each pair.
Matrix centred_moments(const GaussianColumns& gaussians, MatrixView frames, MatrixView weights);

}  // namespace hymm::kernels
