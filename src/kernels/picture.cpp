#include "kernels/picture.h"

#include <bit>
#include <cassert>
#include <cmath>
#include <numbers>

#include "kernels/multiply.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/picture.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

using Bytes = hn::CappedTag<std::uint8_t, 64>;
constexpr int kByteWidth = hn::MaxLanes(Bytes());

ByteRange range_of(std::span<const std::uint8_t> bytes) {
  std::uint8_t lowest = 255;
  std::uint8_t highest = 0;
  for (const std::uint8_t byte : bytes) {  // compilers vectorise this for the target
    lowest = std::min(lowest, byte);
    highest = std::max(highest, byte);
  }
  return {lowest, highest};
}

std::vector<int> stretches_above(std::span<const std::uint8_t> bytes, std::uint8_t flip,
                                 std::uint8_t threshold) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kAllLanes = ~std::uint64_t{0} >> (64 - kByteWidth);
  const int size = static_cast<int>(bytes.size());
  std::vector<int> edges;
  edges.reserve(128);
  std::uint64_t inside = 0;
  int i = 0;
  for (; i + kByteWidth <= size; i += kByteWidth) {
    const auto values = hn::Xor(hn::LoadU(Bytes(), &bytes[i]), hn::Set(Bytes(), flip));
    std::uint64_t above = 0;
    hn::StoreMaskBits(Bytes(), hn::Gt(values, hn::Set(Bytes(), threshold)),
                      reinterpret_cast<std::uint8_t*>(&above));
    for (std::uint64_t changes = (above ^ (above << 1 | inside)) & kAllLanes; changes != 0;
         changes &= changes - 1) {
      edges.push_back(i + std::countr_zero(changes));
    }
    inside = above >> (kByteWidth - 1) & 1;
  }
  for (; i <= size; ++i) {
    const bool above = i < size && (bytes[i] ^ flip) > threshold;
    if (above != (edges.size() % 2 == 1)) edges.push_back(i);
  }
  return edges;
}

void sample_picture(const Matrix& picture, std::span<const float> xs, std::span<const float> ys,
                    std::span<float> out) {
  assert(picture.rows() >= 2 && picture.cols() >= 2);
  const int size = static_cast<int>(out.size());
  const int cols = picture.cols();
  // Splits a position into the pixel before it, which is never the last, and the rest.
  const auto split = [](Vector position, int extent, Vector& rest) HWY_ATTR {
    const Vector inside =
        hn::Min(hn::IfThenElseZero(position > splat(0), position), splat(extent - 1));
    const auto whole = hn::ConvertTo(Integers(), hn::Min(inside, splat(extent - 2)));
    rest = inside - hn::ConvertTo(Floats(), whole);
    return whole;
  };
  for (int i = 0; i < size; i += kWidth) {
    Vector right;
    Vector down;
    const auto at =
        split(load_some(&ys[i], size - i), picture.rows(), down) * hn::Set(Integers(), cols) +
        split(load_some(&xs[i], size - i), cols, right);
    const auto along = [&](const float* row) HWY_ATTR {
      const Vector left = hn::GatherIndex(Floats(), row, at);
      return hn::MulAdd(hn::GatherIndex(Floats(), row + 1, at) - left, right, left);
    };
    const Vector top = along(picture.data());
    store_some(hn::MulAdd(along(picture.data() + cols) - top, down, top), &out[i], size - i);
  }
}

void direction_planes(MatrixView picture, int directions, MutableMatrixView planes) {
  assert(picture.cols % kLanes == 0 && planes.cols == directions * picture.cols);
  Matrix framed(picture.rows + 2, picture.cols + 2);
  for (int y = 0; y < picture.rows; ++y) std::ranges::copy(picture.row(y), &framed(y + 1, 1));

  // By the parallelogram rule, g = a u + b v gives a = (g x v) / (u x v). So a direction's share is
  // the lesser of the cross products with its two neighbours, where both are positive.
  const float step = 2 * std::numbers::pi_v<float> / directions;
  const float turn_cos = std::cos(step);
  const float turn_sin = std::sin(step);
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; x += kWidth) {
      const auto at = [&](int dy, int dx) HWY_ATTR { return load(&framed(y + dy, x + dx)); };
      const Vector falling = at(2, 2) - at(0, 0);
      const Vector rising = at(0, 2) - at(2, 0);
      const Vector gx = hn::MulAdd(at(1, 2) - at(1, 0), splat(2), falling + rising);
      const Vector gy = hn::MulAdd(at(2, 1) - at(0, 1), splat(2), falling - rising);
      Vector before = hn::MulAdd(gy, splat(turn_cos / turn_sin), gx);
      Vector here = gy * splat(1 / turn_sin);
      for (int d = 0; d < directions; ++d) {
        const Vector after = hn::MulSub(here, splat(2 * turn_cos), before);  // Chebyshev's rule
        store(hn::Max(hn::Min(before, hn::Neg(after)), splat(0)), &planes(y, d * picture.cols + x));
        before = here;
        here = after;
      }
    }
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

ByteRange range_of(std::span<const std::uint8_t> bytes) { HYMM_DISPATCH(range_of, bytes); }

std::vector<int> stretches_above(std::span<const std::uint8_t> bytes, std::uint8_t flip,
                                 std::uint8_t threshold) {
  HYMM_DISPATCH(stretches_above, bytes, flip, threshold);
}

void sample_picture(const Matrix& picture, std::span<const float> xs, std::span<const float> ys,
                    std::span<float> out) {
  HYMM_DISPATCH(sample_picture, picture, xs, ys, out);
}

void direction_planes(MatrixView picture, int directions, MutableMatrixView planes) {
  HYMM_DISPATCH(direction_planes, picture, directions, planes);
}

}  // namespace hymm::kernels
#endif
