#include "kernels/network.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/network.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

void gather_taps(MatrixView sequence, Taps taps, MutableMatrixView columns) {
  for (int t = 0; t < columns.rows; ++t) {
    float* out = &columns(t, 0);
    for (int tap = 0; tap < taps.taps; ++tap, out += sequence.cols) {
      const float* in = &sequence(taps.source(t, tap, sequence.rows), 0);
      for_each_vector(sequence.cols, [&](std::size_t i, int count) HWY_ATTR {
        store_some(load_some(in + i, count), out + i, count);
      });
    }
    *out = 1;
  }
}

void scatter_taps(MatrixView columns, Taps taps, MutableMatrixView sequence) {
  for (int t = 0; t < columns.rows; ++t) {
    const float* in = &columns(t, 0);
    for (int tap = 0; tap < taps.taps; ++tap, in += sequence.cols) {
      float* out = &sequence(taps.source(t, tap, sequence.rows), 0);
      for_each_vector(sequence.cols, [&](std::size_t i, int count) HWY_ATTR {
        store_some(load_some(in + i, count) + load_some(out + i, count), out + i, count);
      });
    }
  }
}

void rectify_and_add(std::span<float> x, std::span<float> sum) {
  for_each_vector(x.size(), [&](std::size_t i, int count) HWY_ATTR {
    const Vector active = hn::Max(load_some(&x[i], count), splat(0));
    store_some(active, &x[i], count);
    store_some(load_some(&sum[i], count) + active, &sum[i], count);
  });
}

void pass_where_active(std::span<const float> gradient, std::span<float> active) {
  for_each_vector(active.size(), [&](std::size_t i, int count) HWY_ATTR {
    const auto on = load_some(&active[i], count) > splat(0);
    store_some(hn::IfThenElseZero(on, load_some(&gradient[i], count)), &active[i], count);
  });
}

void multiply_in_place(std::span<float> x, std::span<const float> factors) {
  for_each_vector(x.size(), [&](std::size_t i, int count) HWY_ATTR {
    store_some(load_some(&x[i], count) * load_some(&factors[i], count), &x[i], count);
  });
}

void log_softmax_rows(MutableMatrixView x) {
  constexpr float kAbsent = -1e30F;
  for (int t = 0; t < x.rows; ++t) {
    float* row = &x(t, 0);
    Vector top = splat(kAbsent);
    for_each_vector(x.cols, [&](std::size_t i, int count) HWY_ATTR {
      top = hn::Max(top, load_some(row + i, count, kAbsent));
    });
    top = hn::MaxOfLanes(Floats(), top);
    Vector total = splat(0);
    for_each_vector(x.cols, [&](std::size_t i, int count) HWY_ATTR {
      total += exp_of(load_some(row + i, count, kAbsent) - top);
    });
    const Vector offset = top + log_of(hn::SumOfLanes(Floats(), total));
    for_each_vector(x.cols, [&](std::size_t i, int count) HWY_ATTR {
      store_some(load_some(row + i, count) - offset, row + i, count);
    });
  }
}

void adam_update(const AdamStep& step, std::span<const float> gradient, std::span<float> mean,
                 std::span<float> square, std::span<float> weights) {
  const AdamStep s = step;
  for_each_vector(weights.size(), [&](std::size_t i, int count) HWY_ATTR {
    const Vector g = load_some(&gradient[i], count) + splat(1e-15F);  // keeps out subnormals
    const Vector m = hn::MulAdd(load_some(&mean[i], count) - g, splat(s.momentum), g);
    const Vector v =
        hn::MulAdd(load_some(&square[i], count) - g * g, splat(s.square_momentum), g * g);
    const Vector move = splat(s.rate) * m / (hn::Sqrt(v) + splat(1e-8F));
    store_some(m, &mean[i], count);
    store_some(v, &square[i], count);
    store_some(hn::MulSub(load_some(&weights[i], count), splat(s.keep), move), &weights[i], count);
  });
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

void gather_taps(MatrixView sequence, Taps taps, MutableMatrixView columns) {
  HYMM_DISPATCH(gather_taps, sequence, taps, columns);
}

void scatter_taps(MatrixView columns, Taps taps, MutableMatrixView sequence) {
  HYMM_DISPATCH(scatter_taps, columns, taps, sequence);
}

void rectify_and_add(std::span<float> x, std::span<float> sum) {
  HYMM_DISPATCH(rectify_and_add, x, sum);
}

void pass_where_active(std::span<const float> gradient, std::span<float> active) {
  HYMM_DISPATCH(pass_where_active, gradient, active);
}

void multiply_in_place(std::span<float> x, std::span<const float> factors) {
  HYMM_DISPATCH(multiply_in_place, x, factors);
}

void log_softmax_rows(MutableMatrixView x) { HYMM_DISPATCH(log_softmax_rows, x); }

void adam_update(const AdamStep& step, std::span<const float> gradient, std::span<float> mean,
                 std::span<float> square, std::span<float> weights) {
  HYMM_DISPATCH(adam_update, step, gradient, mean, square, weights);
}

}  // namespace hymm::kernels
#endif
