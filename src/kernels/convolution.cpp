#include "kernels/convolution.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/convolution.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

void filter_columns(MatrixView x, MatrixView taps, int dilation, MutableMatrixView out) {
  const std::ptrdiff_t gap = dilation * x.stride;
  for (int c = 0; c < x.cols; c += kWidth) {
    Vector weights[kFilterTaps];
    HYMM_UNROLL
    for (int k = 0; k < kFilterTaps; ++k) weights[k] = load(&taps(k, c));
    for (int t = 0; t < out.rows; ++t) {
      const float* first = &x(t, c);
      Vector total = weights[0] * load(first);
      HYMM_UNROLL
      for (int k = 1; k < kFilterTaps; ++k) {
        total = hn::MulAdd(weights[k], load(first + k * gap), total);
      }
      store(total, &out(t, c));
    }
  }
}

void pool_above(MatrixView x, std::span<const float> thresholds, std::span<float> shares,
                std::span<float> moments) {
  const float rows = x.rows;
  for (int c = 0; c < x.cols; c += kWidth) {
    const Vector threshold = load(&thresholds[c]);
    auto count = hn::Zero(Integers());
    auto running = hn::Zero(Integers());  // the sum of the counts so far weighs row t by rows - t
    HYMM_UNROLL
    for (int t = 0; t < x.rows; ++t) {
      const auto above = hn::RebindMask(Integers(), load(&x(t, c)) > threshold);
      count += hn::IfThenElseZero(above, hn::Set(Integers(), 1));
      running += count;
    }
    const Vector share = hn::ConvertTo(Floats(), count) * splat(1 / rows);
    const Vector early = hn::ConvertTo(Floats(), running) * splat(2 / (rows * rows));
    store(share, &shares[c]);
    store(hn::NegMulAdd(share, splat(1 + 1 / rows), early), &moments[c]);
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

void filter_columns(MatrixView x, MatrixView taps, int dilation, MutableMatrixView out) {
  HYMM_DISPATCH(filter_columns, x, taps, dilation, out);
}

void pool_above(MatrixView x, std::span<const float> thresholds, std::span<float> shares,
                std::span<float> moments) {
  HYMM_DISPATCH(pool_above, x, thresholds, shares, moments);
}

}  // namespace hymm::kernels
#endif
