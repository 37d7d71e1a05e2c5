// An FFT with one frame in each lane: plain butterflies on whole vectors, with no shuffles.
#include "kernels/spectrum.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/spectrum.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

struct Complex {
  Vector re;
  Vector im;
};

HWY_INLINE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
HWY_INLINE Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
HWY_INLINE Complex times_minus_i(Complex a) { return {a.im, hn::Neg(a.re)}; }

/// a e^(-2 pi i k / fft_size)
HWY_INLINE Complex rotated(Complex a, const float* cosines, const float* sines, int k) {
  const Vector cosine = splat(cosines[k]);
  const Vector sine = splat(sines[k]);
  return {hn::MulAdd(a.im, sine, a.re * cosine), hn::NegMulAdd(a.re, sine, a.im * cosine)};
}

// Samples 2n and 2n + 1 of the real frame are the complex point n.
HWY_INLINE Complex point(const float* data, int n) {
  return {load(data + 2 * n * kWidth), load(data + (2 * n + 1) * kWidth)};
}

HWY_INLINE void set_point(float* data, int n, Complex value) {
  store(value.re, data + 2 * n * kWidth);
  store(value.im, data + (2 * n + 1) * kWidth);
}

void centre_and_window(const SpectrumPlan& plan, float* data) {
  const int length = static_cast<int>(plan.window.size());
  const float* window = plan.window.data();
  Vector even = splat(0);
  Vector odd = splat(0);
  for (int n = 0; n < length; ++n) {
    const Vector next = even + load(data + n * kWidth);
    even = odd;
    odd = next;
  }
  const Vector mean = (even + odd) / splat(static_cast<float>(length));
  for (int n = 0; n < length; ++n) {
    store((load(data + n * kWidth) - mean) * splat(window[n]), data + n * kWidth);
  }
  std::fill(data + length * kWidth, data + plan.fft_size * kWidth, 0.0F);
}

/// Decimation in frequency, two stages at a time. The result is in bit-reversed order.
void transform(const SpectrumPlan& plan, float* data) {
  const float* cosines = plan.cosines.data();
  const float* sines = plan.sines.data();
  const int points = plan.fft_size / 2;
  int span = points;
  for (; span >= 4; span /= 4) {
    const int quarter = span / 4;
    const int turn = 2 * points / span;
    for (int start = 0; start < points; start += span) {
      for (int j = 0; j < quarter; ++j) {
        float* at = data + 2 * (start + j) * kWidth;
        const Complex a = point(at, 0);
        const Complex b = point(at, quarter);
        const Complex c = point(at, 2 * quarter);
        const Complex d = point(at, 3 * quarter);
        const Complex odd = times_minus_i(b - d);
        set_point(at, 0, (a + c) + (b + d));
        set_point(at, quarter, rotated((a + c) - (b + d), cosines, sines, 2 * j * turn));
        set_point(at, 2 * quarter, rotated((a - c) + odd, cosines, sines, j * turn));
        set_point(at, 3 * quarter, rotated((a - c) - odd, cosines, sines, 3 * j * turn));
      }
    }
  }
  for (int n = 0; span == 2 && n < points; n += 2) {
    const Complex a = point(data, n);
    const Complex b = point(data, n + 1);
    set_point(data, n, a + b);
    set_point(data, n + 1, a - b);
  }
}

/// Untangles the spectra of the even and odd samples, E and O: X(k) = E(k) + W^k O(k), and the
/// mirrored bin is the conjugate of their difference.
void real_powers(const SpectrumPlan& plan, const float* data, float* powers) {
  const int points = plan.fft_size / 2;
  const int* reversed = plan.bit_reversed.data();
  const auto power = [](Complex x)
                         HWY_ATTR { return hn::MulAdd(x.re, x.re, x.im * x.im) * splat(0.25F); };
  for (int k = 0; k <= points / 2; ++k) {
    const Complex z = point(data, reversed[k]);
    const Complex mirror = point(data, reversed[(points - k) & (points - 1)]);
    const Complex even{z.re + mirror.re, z.im - mirror.im};
    const Complex odd =
        rotated({z.im + mirror.im, mirror.re - z.re}, plan.cosines.data(), plan.sines.data(), k);
    store(power(even + odd), powers + k * kWidth);
    store(power(even - odd), powers + (points - k) * kWidth);
  }
}

void apply_filters(const SpectrumPlan& plan, const float* powers, float* bands) {
  for (const Filter& filter : plan.filters) {
    const float* bin = powers + filter.first_bin * kWidth;
    Vector total = splat(0);
    for (const float weight : filter.weights) {
      total = hn::MulAdd(load(bin), splat(weight), total);
      bin += kWidth;
    }
    store(total, bands);
    bands += kWidth;
  }
}

void band_powers(const SpectrumPlan& plan, MatrixView frames, MutableMatrixView bands) {
  const int data_rows = std::max(plan.fft_size, bands.cols);
  Matrix scratch = Matrix::uninitialized(data_rows + plan.fft_size / 2 + 1, kWidth);
  float* data = scratch.data();
  float* powers = &scratch(data_rows, 0);
  for (int first = 0; first < frames.rows; first += kWidth) {
    const int count = std::min(kWidth, frames.rows - first);
    if (count < kWidth) std::fill_n(data, frames.cols * kWidth, 0.0F);
    transpose_block(&frames(first, 0), frames.stride, count, frames.cols, data, kWidth);
    centre_and_window(plan, data);
    transform(plan, data);
    real_powers(plan, data, powers);
    apply_filters(plan, powers, data);
    transpose_block(data, kWidth, bands.cols, count, &bands(first, 0), bands.stride);
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

SpectrumPlan::SpectrumPlan(std::vector<float> frame_window, int size,
                           std::vector<Filter> band_filters)
    : window(std::move(frame_window)),
      fft_size(size),
      filters(std::move(band_filters)),
      cosines(size),
      sines(size),
      bit_reversed(size / 2) {
  for (int k = 0; k < size; ++k) {
    cosines[k] = static_cast<float>(std::cos(2 * std::numbers::pi * k / size));
    sines[k] = static_cast<float>(std::sin(2 * std::numbers::pi * k / size));
  }
  for (int k = 1; k < size / 2; ++k) {
    bit_reversed[k] = bit_reversed[k / 2] / 2 + k % 2 * (size / 4);
  }
}

void band_powers(const SpectrumPlan& plan, MatrixView frames, MutableMatrixView bands) {
  HYMM_DISPATCH(band_powers, plan, frames, bands);
}

}  // namespace hymm::kernels
#endif
