#include "kernels/perceptron.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/perceptron.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

void back_through_sigmoid(std::span<const float> y, std::span<float> error) {
  for (int i = 0, rest = static_cast<int>(y.size()); rest > 0; i += kWidth, rest -= kWidth) {
    const Vector output = load_some(&y[i], rest);
    store_some(load_some(&error[i], rest) * hn::NegMulAdd(output, output, output), &error[i], rest);
  }
}

HWY_INLINE Vector sign_of(Vector v) {
  return hn::IfThenZeroElse(v == splat(0), hn::CopySign(splat(1), v));
}

void rprop_step(std::span<const float> gradient, RpropState state, float largest_step,
                std::span<float> weights) {
  for (int i = 0, rest = static_cast<int>(weights.size()); rest > 0; i += kWidth, rest -= kWidth) {
    Vector sign = sign_of(load_some(&gradient[i], rest));
    const Vector agreement = sign * load_some(&state.last_signs[i], rest);
    const auto flipped = agreement < splat(0);
    const Vector growth = hn::IfThenElse(
        flipped, splat(0.5F), hn::IfThenElse(agreement > splat(0), splat(1.2F), splat(1)));
    const Vector step = hn::Min(hn::Max(load_some(&state.steps[i], rest) * growth, splat(1e-6F)),
                                splat(largest_step));
    sign = hn::IfThenZeroElse(flipped, sign);
    store_some(step, &state.steps[i], rest);
    store_some(sign, &state.last_signs[i], rest);
    store_some(hn::NegMulAdd(sign, step, load_some(&weights[i], rest)), &weights[i], rest);
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

void back_through_sigmoid(std::span<const float> y, std::span<float> error) {
  HYMM_DISPATCH(back_through_sigmoid, y, error);
}

void rprop_step(std::span<const float> gradient, RpropState state, float largest_step,
                std::span<float> weights) {
  HYMM_DISPATCH(rprop_step, gradient, state, largest_step, weights);
}

}  // namespace hymm::kernels
#endif
