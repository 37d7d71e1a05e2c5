#include "kernels/elementwise.h"

#include <cassert>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/elementwise.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

template <class Function>
HWY_INLINE void transform(std::span<float> x, Function function) {
  for_each_vector(x.size(), [&](std::size_t i, int count) HWY_ATTR {
    store_some(function(load_some(&x[i], count)), &x[i], count);
  });
}

void exp_in_place(std::span<float> x, float scale) {
  transform(x, [=](Vector v) HWY_ATTR { return exp_of(v * splat(scale)); });
}

void log_in_place(std::span<float> x, float floor) {
  transform(x, [=](Vector v) HWY_ATTR { return log_of(v + splat(floor)); });
}

void sqrt_in_place(std::span<float> x) {
  transform(x, [](Vector v) HWY_ATTR { return hn::Sqrt(hn::Max(v, splat(0))); });
}

void sigmoid_in_place(std::span<float> x) {
  transform(x, [](Vector v) HWY_ATTR {
    return splat(1) / (splat(1) + exp_of(hn::Min(hn::Neg(v), splat(40))));
  });
}

void scale_in_place(std::span<float> x, float scale, float offset) {
  transform(x, [=](Vector v) HWY_ATTR { return hn::MulAdd(v, splat(scale), splat(offset)); });
}

void add_scaled(std::span<const float> x, float scale, std::span<float> y) {
  assert(x.size() == y.size());
  for_each_vector(x.size(), [&](std::size_t i, int count) HWY_ATTR {
    const Vector sum = hn::MulAdd(load_some(&x[i], count), splat(scale), load_some(&y[i], count));
    store_some(sum, &y[i], count);
  });
}

float dot(std::span<const float> x, std::span<const float> y) {
  assert(x.size() == y.size());
  Vector even = splat(0);
  Vector odd = splat(0);  // two chains hide half of the latency
  for_each_vector(x.size(), [&](std::size_t i, int count) HWY_ATTR {
    const Vector next = hn::MulAdd(load_some(&x[i], count), load_some(&y[i], count), even);
    even = odd;
    odd = next;
  });
  return sum_of(even + odd);
}

float sum(std::span<const float> x) {
  Vector total = splat(0);
  for_each_vector(x.size(),
                  [&](std::size_t i, int count) HWY_ATTR { total += load_some(&x[i], count); });
  return sum_of(total);
}

float maximum(std::span<const float> x) {
  constexpr float kLowest = std::numeric_limits<float>::lowest();
  Vector best = splat(kLowest);
  for_each_vector(x.size(), [&](std::size_t i, int count) HWY_ATTR {
    best = hn::Max(best, load_some(&x[i], count, kLowest));
  });
  return max_of(best);
}

float softmax_in_place(std::span<float> x) {
  const float top = maximum(x);
  transform(x, [=](Vector v) HWY_ATTR { return exp_of(v - splat(top)); });
  const float total = sum(x);
  scale_in_place(x, 1 / total, 0);
  return top + std::log(total);
}

void standardize_rows(MutableMatrixView x, std::span<const float> offsets,
                      std::span<const float> scales) {
  assert(x.cols == offsets.size() && x.cols == scales.size());
  if (x.stride < kWidth) {  // a vector would span two rows, and each load wait for the last store
    for (int c = 0; c < x.cols; ++c) {
      for (int r = 0; r < x.rows; ++r) x(r, c) = (x(r, c) - offsets[c]) * scales[c];
    }
    return;
  }
  for_each_vector(offsets.size(), [&](std::size_t i, int count) HWY_ATTR {
    const Vector offset = load_some(&offsets[i], count);
    const Vector scale = load_some(&scales[i], count);
    for (int r = 0; r < x.rows; ++r) {
      float* at = &x.row(r)[i];
      store_some((load_some(at, count) - offset) * scale, at, count);
    }
  });
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

void exp_in_place(std::span<float> x, float scale) { HYMM_DISPATCH(exp_in_place, x, scale); }
void log_in_place(std::span<float> x, float floor) { HYMM_DISPATCH(log_in_place, x, floor); }
void sqrt_in_place(std::span<float> x) { HYMM_DISPATCH(sqrt_in_place, x); }
void sigmoid_in_place(std::span<float> x) { HYMM_DISPATCH(sigmoid_in_place, x); }
float dot(std::span<const float> x, std::span<const float> y) { HYMM_DISPATCH(dot, x, y); }
float sum(std::span<const float> x) { HYMM_DISPATCH(sum, x); }
float maximum(std::span<const float> x) { HYMM_DISPATCH(maximum, x); }
float softmax_in_place(std::span<float> x) { HYMM_DISPATCH(softmax_in_place, x); }

void scale_in_place(std::span<float> x, float scale, float offset) {
  HYMM_DISPATCH(scale_in_place, x, scale, offset);
}

void add_scaled(std::span<const float> x, float scale, std::span<float> y) {
  HYMM_DISPATCH(add_scaled, x, scale, y);
}

void standardize_rows(MutableMatrixView x, std::span<const float> offsets,
                      std::span<const float> scales) {
  HYMM_DISPATCH(standardize_rows, x, offsets, scales);
}

}  // namespace hymm::kernels
#endif
