// Vector helpers that the kernels share. Like every Highway "-inl" header, it is read once per
// CPU target, which is what the toggling guard allows.
#if defined(HYMM_KERNELS_VECTOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HYMM_KERNELS_VECTOR_INL_H
#undef HYMM_KERNELS_VECTOR_INL_H
#else
#define HYMM_KERNELS_VECTOR_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Integers = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
constexpr int kWidth = hn::MaxLanes(Floats());

HWY_INLINE Vector splat(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Vector load(const float* from) { return hn::LoadU(Floats(), from); }
HWY_INLINE void store(Vector value, float* to) { hn::StoreU(value, Floats(), to); }
HWY_INLINE float sum_of(Vector v) { return hn::GetLane(hn::SumOfLanes(Floats(), v)); }
HWY_INLINE float max_of(Vector v) { return hn::GetLane(hn::MaxOfLanes(Floats(), v)); }

/// The first `count` floats, and `rest` in the other lanes. Reads no further.
HWY_INLINE Vector load_some(const float* from, int count, float rest = 0) {
  if (count >= kWidth) return load(from);
#if HWY_MEM_OPS_MIGHT_FAULT
  HWY_ALIGN float lanes[kWidth];
  for (int i = 0; i < kWidth; ++i) lanes[i] = i < count ? from[i] : rest;
  return load(lanes);
#else
  const auto wanted = hn::FirstN(Floats(), count);
  return hn::IfThenElse(wanted, hn::MaskedLoad(wanted, Floats(), from), splat(rest));
#endif
}

HWY_INLINE void store_some(Vector value, float* to, int count) {
  if (count >= kWidth) return store(value, to);
#if HWY_MEM_OPS_MIGHT_FAULT
  HWY_ALIGN float lanes[kWidth];
  store(value, lanes);
  std::copy_n(lanes, count, to);
#else
  hn::BlendedStore(value, hn::FirstN(Floats(), count), Floats(), to);
#endif
}

/// Calls `step(first, count)` for each whole vector of `size` floats, and for the rest.
template <class Step>
HWY_INLINE void for_each_vector(std::size_t size, Step step) {
  std::size_t i = 0;
  for (; i + kWidth <= size; i += kWidth) step(i, kWidth);
  if (i < size) step(i, static_cast<int>(size - i));
}

/// e^x within 3e-7 relative. Unlike Highway's Exp it is safe for any x: 0 below -80, which also
/// keeps subnormals out of later products, and e^88 above 88.
HWY_INLINE Vector exp_of(Vector x) {
  const Vector bounded = hn::Min(hn::Max(x, splat(-80)), splat(88));
  // x = n ln 2 + r. Adding 1.5 * 2^23 rounds n into the low bits, from where it joins the exponent.
  const Vector shifted = hn::MulAdd(bounded, splat(1.44269504F), splat(0x1.8p23F));
  const Vector n = shifted - splat(0x1.8p23F);
  const Vector r =
      hn::MulAdd(n, splat(2.12194440e-4F), hn::MulAdd(n, splat(-0.693359375F), bounded));
  Vector series = hn::MulAdd(splat(1.0F / 720), r, splat(1.0F / 120));
  for (const float term : {1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) {
    series = hn::MulAdd(series, r, splat(term));
  }
  const auto bits =
      hn::BitCast(Integers(), series) + hn::ShiftLeft<23>(hn::BitCast(Integers(), shifted));
  return hn::IfThenZeroElse(x < splat(-80), hn::BitCast(Floats(), bits));
}

/// ln x within 3e-7 (absolute near 1, relative elsewhere). Anything below 1e-37 counts as that.
HWY_INLINE Vector log_of(Vector x) {
  // x = 2^n m with m in [1 / sqrt 2, sqrt 2), and ln m = 2 atanh((m - 1) / (m + 1)).
  const auto bits = hn::BitCast(Integers(), hn::Max(x, splat(1e-37F)));
  const auto n = hn::ShiftRight<23>(bits - hn::Set(Integers(), 0x3F3504F3));
  const Vector m = hn::BitCast(Floats(), bits - hn::ShiftLeft<23>(n));
  const Vector z = (m - splat(1)) / (m + splat(1));
  const Vector z2 = z * z;
  Vector series = hn::MulAdd(splat(2.0F / 7), z2, splat(2.0F / 5));
  series = hn::MulAdd(hn::MulAdd(series, z2, splat(2.0F / 3)), z2, splat(2));
  return hn::MulAdd(hn::ConvertTo(Floats(), n), splat(0.693147181F), series * z);
}

/// to[c][r] = from[r][c], four by four.
HWY_INLINE void transpose_block(const float* HWY_RESTRICT from, std::ptrdiff_t from_step, int rows,
                                int cols, float* HWY_RESTRICT to, std::ptrdiff_t to_step) {
  int whole_rows = 0;
  int whole_cols = 0;
#if HWY_TARGET != HWY_SCALAR
  const hn::FixedTag<float, 4> four;
  whole_rows = rows / 4 * 4;
  whole_cols = cols / 4 * 4;
  for (int r = 0; r < whole_rows; r += 4) {
    for (int c = 0; c < whole_cols; c += 4) {
      const float* in = from + r * from_step + c;
      const auto row0 = hn::LoadU(four, in);
      const auto row1 = hn::LoadU(four, in + from_step);
      const auto row2 = hn::LoadU(four, in + 2 * from_step);
      const auto row3 = hn::LoadU(four, in + 3 * from_step);
      const auto low02 = hn::InterleaveLower(four, row0, row2);
      const auto low13 = hn::InterleaveLower(four, row1, row3);
      const auto high02 = hn::InterleaveUpper(four, row0, row2);
      const auto high13 = hn::InterleaveUpper(four, row1, row3);
      float* out = to + c * to_step + r;
      hn::StoreU(hn::InterleaveLower(four, low02, low13), four, out);
      hn::StoreU(hn::InterleaveUpper(four, low02, low13), four, out + to_step);
      hn::StoreU(hn::InterleaveLower(four, high02, high13), four, out + 2 * to_step);
      hn::StoreU(hn::InterleaveUpper(four, high02, high13), four, out + 3 * to_step);
    }
  }
#endif
  for (int r = 0; r < rows; ++r) {
    for (int c = r < whole_rows ? whole_cols : 0; c < cols; ++c) {
      to[c * to_step + r] = from[r * from_step + c];
    }
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
