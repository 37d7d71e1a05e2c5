// IEEE 754 half precision, in which a model file stores the tensors that lose nothing by it.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

namespace hymm {

inline constexpr float kLargestHalf = 65504;
inline constexpr float kSmallestNormalHalf = 0x1p-14F;

/// The nearest finite half, ties to even.
inline float nearest_half(float value) {
  const float size = std::min(std::abs(value), kLargestHalf);
  const auto exponent = std::bit_cast<std::uint32_t>(size) & 0x7F800000U;
  // Adding this pushes the 13 bits that a half lacks off the end of the float.
  const float shift = std::max(std::bit_cast<float>(exponent), kSmallestNormalHalf) * 0x1p13F;
  return std::copysign((size + shift) - shift, value);
}

/// Halves the room that `values` take in a model file, and keeps three decimal digits of each.
inline void round_to_half(std::span<float> values) {
  for (float& value : values) value = nearest_half(value);
}

/// Whether half precision holds every value exactly.
inline bool all_half(std::span<const float> values) {
  int misfits = 0;  // counted, not searched for, so that the loop is vectorised
  for (const float value : values) misfits |= static_cast<int>(nearest_half(value) != value);
  return misfits == 0;
}

/// The bits of a value that `nearest_half` leaves as it is.
inline std::uint16_t to_half_bits(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  const float size = std::abs(value);
  const std::uint32_t rest = size < kSmallestNormalHalf
                                 ? static_cast<std::uint32_t>(size * 0x1p24F)
                                 : ((bits & 0x7FFFFFFFU) >> 13) - (112U << 10);
  return static_cast<std::uint16_t>(((bits >> 16) & 0x8000U) | rest);
}

/// Infinities and NaNs come out past kLargestHalf. There is no branch, so loops vectorise.
inline float from_half_bits(std::uint16_t half) {
  // A subnormal is read with the smallest normal's leading 1, which is then taken away.
  const std::uint32_t subnormal = (half & 0x7C00U) == 0 ? ~0U : 0U;
  const std::uint32_t bits = ((half & 0x7FFFU) << 13) + (112U << 23) + (subnormal & (1U << 23));
  const float size = std::bit_cast<float>(bits) - std::bit_cast<float>(subnormal & (113U << 23));
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(size) | ((half & 0x8000U) << 16));
}

}  // namespace hymm
