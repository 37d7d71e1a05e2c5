#include "kernels/sequence.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sequence.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

void slopes(MatrixView x, MutableMatrixView out) {
  for (int c = 0; c < x.cols; c += kWidth) {
    const auto at = [&](int t) HWY_ATTR {
      return load_some(&x(std::clamp(t, 0, x.rows - 1), c), x.cols - c);
    };
    Vector window[] = {at(-2), at(-1), at(0), at(1)};
    for (int t = 0; t < x.rows; ++t) {
      const Vector newest = at(t + 2);
      const Vector rise = hn::MulAdd(newest - window[0], splat(2), window[3] - window[1]);
      store_some(rise * splat(0.1F), &out(t, c), x.cols - c);
      window[0] = window[1];
      window[1] = window[2];
      window[2] = window[3];
      window[3] = newest;
    }
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

void slopes(MatrixView x, MutableMatrixView out) { HYMM_DISPATCH(slopes, x, out); }

}  // namespace hymm::kernels
#endif
