#include "kernels/mixture.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/mixture.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

Matrix with_squares(MatrixView frames) {
  const int width = frames.cols;
  Matrix result = Matrix::uninitialized(frames.rows, 2 * width + 1);
  for (int t = 0; t < frames.rows; ++t) {
    float* out = &result(t, 0);
    for (int c = 0; c < width; c += kWidth) {
      const Vector x = load_some(&frames(t, c), width - c);
      store_some(x, out + c, width - c);
      store_some(x * x, out + width + c, width - c);
    }
    out[2 * width] = 1;
  }
  return result;
}

void log_sum_components(MatrixView components, MutableMatrixView states) {
  for (int t = 0; t < states.rows; ++t) {
    const float* row = &components(t, 0);
    for (int s = 0; s < states.cols; s += kWidth) {
      Vector best = load(row + s);
      for (int c = s + states.cols; c < components.cols; c += states.cols) {
        best = hn::Max(best, load(row + c));
      }
      Vector total = splat(0);
      for (int c = s; c < components.cols; c += states.cols) total += exp_of(load(row + c) - best);
      store(best + log_of(total), &states(t, s));
    }
  }
}

void to_responsibilities(MutableMatrixView components, MatrixView states, MatrixView occupancy) {
  for (int t = 0; t < states.rows; ++t) {
    float* row = &components(t, 0);
    for (int s = 0; s < states.cols; s += kWidth) {
      const Vector total = load(&states(t, s));
      const Vector weight = load(&occupancy(t, s));
      for (int c = s; c < components.cols; c += states.cols) {
        const Vector share = exp_of(hn::Max(load(row + c) - total, splat(-25))) * weight;
        store(hn::IfThenZeroElse(share < splat(1e-10F), share), row + c);
      }
    }
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

Matrix with_squares(MatrixView frames) { HYMM_DISPATCH(with_squares, frames); }

void log_sum_components(MatrixView components, MutableMatrixView states) {
  HYMM_DISPATCH(log_sum_components, components, states);
}

void to_responsibilities(MutableMatrixView components, MatrixView states, MatrixView occupancy) {
  HYMM_DISPATCH(to_responsibilities, components, states, occupancy);
}

}  // namespace hymm::kernels
#endif
