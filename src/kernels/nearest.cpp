#include "kernels/nearest.h"

#include <cassert>
#include <limits>

#include "kernels/multiply.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/nearest.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

HWY_INLINE float squared_length(std::span<const float> point) {
  Vector total = splat(0);
  for (int i = 0; i < point.size(); i += kWidth) {
    const Vector part = load_some(&point[i], static_cast<int>(point.size()) - i);
    total = hn::MulAdd(part, part, total);
  }
  return sum_of(total);
}

/// |x - c|^2 = |x|^2 - (2 x.c - |c|^2), so the nearest centre has the largest bracket.
void pick_nearest(MatrixView points, MatrixView dots, const float* norms, int* nearest,
                  float* distances) {
  constexpr float kLowest = std::numeric_limits<float>::lowest();
  for (int r = 0; r < points.rows; ++r) {
    Vector best = splat(kLowest);
    Vector where = splat(0);  // negated, so that a maximum finds the lowest index
    Vector index = hn::Neg(hn::Iota(Floats(), 0));
    for (int k = 0; k < dots.cols; k += kWidth, index -= splat(kWidth)) {
      const Vector bracket = hn::MulSub(load(&dots(r, k)), splat(2), load(norms + k));
      const auto better = bracket > best;
      where = hn::IfThenElse(better, index, where);
      best = hn::IfThenElse(better, bracket, best);
    }
    const float top = max_of(best);
    nearest[r] = -static_cast<int>(max_of(hn::IfThenElse(best == splat(top), where, splat(-1e9F))));
    distances[r] = std::max(0.0F, squared_length(points.row(r)) - top);
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

HWY_EXPORT(pick_nearest);

void nearest_centres(MatrixView points, MatrixView centres, std::span<const float> norms,
                     std::span<int> nearest, std::span<float> distances) {
  assert(centres.cols % kLanes == 0 && centres.cols == norms.size());
  constexpr int kBlock = 96;  // rows whose products stay in the first-level cache
  Matrix dots = Matrix::uninitialized(std::min(kBlock, points.rows), centres.cols);
  for (int first = 0; first < points.rows; first += kBlock) {
    const MatrixView block = points.row_range(first, std::min(kBlock, points.rows - first));
    multiply(block, centres, dots.view().row_range(0, block.rows));
    HWY_DYNAMIC_DISPATCH(pick_nearest)
    (block, dots, norms.data(), &nearest[first], &distances[first]);
  }
}

}  // namespace hymm::kernels
#endif
