#include "kernels/gaussians.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/gaussians.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

// Frames, or dimensions, that share the loads of an inner loop.
constexpr int kTile = 4;

/// The compiler vectorises this for each target, with all its conversions.
template <class Value>
HWY_INLINE bool shift_and_scale_any(std::span<const Value> from, std::span<const double> offsets,
                                    std::span<const double> scales, float* HWY_RESTRICT to) {
  int far = 0;
  for (std::size_t first = 0; first < from.size(); first += offsets.size()) {
    const std::size_t count = std::min(offsets.size(), from.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const auto value = static_cast<float>((from[first + i] - offsets[i]) * scales[i]);
      far |= !(std::abs(value) < 1e15F);
      to[first + i] = value;
    }
  }
  return far == 0;
}

bool shift_doubles(std::span<const double> from, std::span<const double> offsets,
                   std::span<const double> scales, float* to) {
  return shift_and_scale_any(from, offsets, scales, to);
}

bool shift_floats(std::span<const float> from, std::span<const double> offsets,
                  std::span<const double> scales, float* to) {
  return shift_and_scale_any(from, offsets, scales, to);
}

template <int kFrames, bool kCorrelated>
HWY_INLINE void density_tile(const GaussianColumns& gaussians, int col, MatrixView frames, int t,
                             MutableMatrixView residuals, Matrix& result) {
  Vector distances[kFrames];
  for (Vector& distance : distances) distance = splat(0);
  const MatrixView means = gaussians.means;
  const MatrixView scales = gaussians.scales;
  const MatrixView shears = gaussians.shears;
  for (int d = 0; d < frames.cols; ++d) {
    const Vector mean = load(&means(d, col));
    const Vector scale = load(&scales(d, col));
    Vector z[kFrames];
    HYMM_UNROLL
    for (int i = 0; i < kFrames; ++i) z[i] = (splat(frames(t + i, d)) - mean) * scale;
    for (int earlier = 0; kCorrelated && earlier < d; ++earlier) {
      const Vector shear = load(&shears(pair_row(d, earlier), col));
      HYMM_UNROLL
      for (int i = 0; i < kFrames; ++i) {
        z[i] = hn::NegMulAdd(shear, load(&residuals(earlier, i * kWidth)), z[i]);
      }
    }
    HYMM_UNROLL
    for (int i = 0; i < kFrames; ++i) {
      if constexpr (kCorrelated) store(z[i], &residuals(d, i * kWidth));
      distances[i] = hn::MulAdd(z[i], z[i], distances[i]);
    }
  }
  const Vector constant = load(gaussians.constants.data() + col);
  const Vector cap = splat(1e20F);
  HYMM_UNROLL
  for (int i = 0; i < kFrames; ++i) {
    store(constant - hn::IfThenElse(distances[i] < cap, distances[i], cap), &result(t + i, col));
  }
}

template <bool kCorrelated>
Matrix densities_of(const GaussianColumns& gaussians, MatrixView frames) {
  Matrix result = Matrix::uninitialized(frames.rows, gaussians.means.cols());
  Matrix residuals = Matrix::uninitialized(kCorrelated ? frames.cols : 0, kTile * kWidth);
  for (int col = 0; col < result.cols(); col += kWidth) {
    int t = 0;
    for (; t + kTile <= frames.rows; t += kTile) {
      density_tile<kTile, kCorrelated>(gaussians, col, frames, t, residuals, result);
    }
    for (; t < frames.rows; ++t) {
      density_tile<1, kCorrelated>(gaussians, col, frames, t, residuals, result);
    }
  }
  return result;
}

Matrix log_densities(const GaussianColumns& gaussians, MatrixView frames) {
  return gaussians.shears.empty() ? densities_of<false>(gaussians, frames)
                                  : densities_of<true>(gaussians, frames);
}

template <int kDimensions>
HWY_INLINE void moment_tile(MatrixView all_means, int col, MatrixView frames, int d,
                            MatrixView weights, Matrix& result) {
  Vector means[kDimensions];
  Vector firsts[kDimensions];
  Vector seconds[kDimensions];
  for (int i = 0; i < kDimensions; ++i) {
    means[i] = load(&all_means(d + i, col));
    firsts[i] = seconds[i] = splat(0);
  }
  Vector total = splat(0);
  for (int t = 0; t < frames.rows; ++t) {
    const Vector weight = load(&weights(t, col));
    total += weight;
    HYMM_UNROLL
    for (int i = 0; i < kDimensions; ++i) {
      const Vector difference = splat(frames(t, d + i)) - means[i];
      const Vector weighted = weight * difference;
      firsts[i] += weighted;
      seconds[i] = hn::MulAdd(weighted, difference, seconds[i]);
    }
  }
  for (int i = 0; i < kDimensions; ++i) {
    store(firsts[i], &result(d + i, col));
    store(seconds[i], &result(frames.cols + d + i, col));
  }
  store(total, &result(2 * frames.cols, col));
}

HWY_INLINE void add_pair_moments(MatrixView means, int col, MatrixView frames, MatrixView weights,
                                 MutableMatrixView pairs) {
  Matrix scratch = Matrix::uninitialized(frames.cols, kWidth);
  const MutableMatrixView differences = scratch;
  for (int t = 0; t < frames.rows; ++t) {
    const Vector weight = load(&weights(t, col));
    for (int i = 0; i < frames.cols; ++i) {
      const Vector difference = splat(frames(t, i)) - load(&means(i, col));
      store(difference, &differences(i, 0));
      const Vector weighted = weight * difference;
      for (int j = 0; j < i; ++j) {
        float* sum = &pairs(pair_row(i, j), col);
        store(hn::MulAdd(weighted, load(&differences(j, 0)), load(sum)), sum);
      }
    }
  }
}

Matrix centred_moments(const GaussianColumns& gaussians, MatrixView frames, MatrixView weights) {
  const int pairs = gaussians.shears.rows();
  Matrix result(2 * frames.cols + 1 + pairs, weights.cols);
  for (int col = 0; col < weights.cols; col += kWidth) {
    int d = 0;
    for (; d + kTile <= frames.cols; d += kTile) {
      moment_tile<kTile>(gaussians.means, col, frames, d, weights, result);
    }
    for (; d < frames.cols; ++d) moment_tile<1>(gaussians.means, col, frames, d, weights, result);
    if (pairs == 0) continue;
    add_pair_moments(gaussians.means, col, frames, weights,
                     result.view().row_range(2 * frames.cols + 1, pairs));
  }
  return result;
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

bool shift_and_scale(std::span<const double> from, std::span<const double> offsets,
                     std::span<const double> scales, float* to) {
  HYMM_DISPATCH(shift_doubles, from, offsets, scales, to);
}

bool shift_and_scale(std::span<const float> from, std::span<const double> offsets,
                     std::span<const double> scales, float* to) {
  HYMM_DISPATCH(shift_floats, from, offsets, scales, to);
}

Matrix log_densities(const GaussianColumns& gaussians, MatrixView frames) {
  HYMM_DISPATCH(log_densities, gaussians, frames);
}

Matrix centred_moments(const GaussianColumns& gaussians, MatrixView frames, MatrixView weights) {
  HYMM_DISPATCH(centred_moments, gaussians, frames, weights);
}

}  // namespace hymm::kernels
#endif
