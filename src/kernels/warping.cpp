#include "kernels/warping.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/warping.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

namespace {

constexpr int kCellsAtOnce = 4;

/// The costs of pairing `step` with `kCells` template steps in a row.
template <int kCells>
HWY_INLINE void pair_costs(std::span<const float> step, const float* lanes, std::ptrdiff_t stride,
                           Vector (&costs)[kCells]) {
  const std::ptrdiff_t next_step = stride * std::ssize(step);
  HYMM_UNROLL
  for (int i = 0; i < kCells; ++i) costs[i] = splat(0);
  for (const float value : step) {
    HYMM_UNROLL
    for (int i = 0; i < kCells; ++i)
      costs[i] += hn::Abs(load(lanes + i * next_step) - splat(value));
    lanes += stride;
  }
}

/// One row of the table of cheapest paths, filled from left to right over the row before it.
struct WarpingRow {
  template <int kCells>
  HWY_INLINE void fill(std::span<const float> step, const float* lanes, std::ptrdiff_t stride) {
    Vector costs[kCells];
    pair_costs(step, lanes, stride, costs);
    HYMM_UNROLL
    for (int i = 0; i < kCells; ++i) {
      const Vector above = load(cell);
      left = hn::Min(hn::Min(diagonal, above + detour) + costs[i], left + (costs[i] + detour));
      store(left, cell);
      diagonal = above;
      cell += kWidth;
    }
  }

  Vector detour;
  Vector diagonal;
  Vector left;
  float* cell;
};

}  // namespace

void warping_costs(MatrixView query, MatrixView templates, int band, float detour,
                   std::span<float> costs) {
  constexpr float kNoPath = 1e30F;
  const int steps = query.rows;
  const int count = static_cast<int>(costs.size());
  for (int lane = 0; lane < count; lane += kWidth) {
    Matrix table(steps, kWidth, kNoPath);
    for (int t = 0; t < steps; ++t) {
      int j = std::max(0, t - band);
      const int end = std::min(steps, t + band + 1);
      const Vector corner = j > 0 ? load(&table(j - 1, 0)) : splat(t == 0 ? 0 : kNoPath);
      WarpingRow row{splat(detour), corner, splat(kNoPath), &table(j, 0)};
      for (; j + kCellsAtOnce <= end; j += kCellsAtOnce) {
        row.fill<kCellsAtOnce>(query.row(t), &templates(j * query.cols, lane), templates.stride);
      }
      for (; j < end; ++j) {
        row.fill<1>(query.row(t), &templates(j * query.cols, lane), templates.stride);
      }
    }
    store_some(load(&table(steps - 1, 0)) * splat(1.0F / steps), &costs[lane], count - lane);
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

void warping_costs(MatrixView query, MatrixView templates, int band, float detour,
                   std::span<float> costs) {
  HYMM_DISPATCH(warping_costs, query, templates, band, detour, costs);
}

}  // namespace hymm::kernels
#endif
