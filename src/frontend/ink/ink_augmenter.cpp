#include "frontend/ink/ink_augmenter.h"

#include "core/numeric.h"
#include "frontend/ink/canvas.h"
#include "kernels/multiply.h"
#include "kernels/picture.h"

namespace hymm {
namespace {

constexpr int kAffineKnots = 2;

/// A row per pixel: 1, its offset from the centre, and Gaussian bumps whose squares sum to 1.
Matrix warp_basis(int pixels, float spacing) {
  const int bumps = nearest_int(pixels / spacing) + 1;
  Matrix basis(pixels, kAffineKnots + bumps);
  for (int i = 0; i < pixels; ++i) {
    basis(i, 0) = 1;
    basis(i, 1) = i - 0.5F * (pixels - 1);
    const std::span<float> weights = basis.row(i).subspan(kAffineKnots);
    float energy = 0;
    for (int k = 0; k < bumps; ++k) {
      const float offset = static_cast<float>(i) * (bumps - 1) / (pixels - 1) - k;
      weights[k] = std::abs(offset) < 4 ? std::exp(-square(offset)) : 0;
      energy += square(weights[k]);
    }
    for (float& weight : weights) weight /= std::sqrt(energy);
  }
  return basis;
}

}  // namespace

InkAugmenter::InkAugmenter(int rows, int cols, const Strength& strength)
    : strength_(strength),
      down_(warp_basis(rows, strength.knot_spacing)),
      across_(transpose(warp_basis(cols, strength.knot_spacing))) {}

/// Where each pixel comes from along one axis, which grows by 1 per row or per column.
Matrix InkAugmenter::warp_field(float per_row, float per_col, Random& random) const {
  Matrix knots(down_.cols(), across_.rows());
  const float centre = 0.5F * (per_row * (down_.rows() - 1) + per_col * (across_.cols() - 1));
  knots(0, 0) = centre + strength_.shift * random.normal();
  const auto slope = [&](float own) {
    return own + (own == 0 ? strength_.shear : strength_.stretch) * random.normal();
  };
  knots(1, 0) = slope(per_row);
  knots(0, 1) = slope(per_col);
  const float reach = std::sqrt(3.0F) * strength_.elastic;
  for (int r = kAffineKnots; r < knots.rows(); ++r) {
    for (int c = kAffineKnots; c < knots.cols(); ++c) knots(r, c) = random.uniform(-reach, reach);
  }
  return kernels::product(down_, kernels::product(knots, across_));
}

Augmenter::Variant InkAugmenter::vary(const Pattern& pattern, Random& random) const {
  const Matrix xs = warp_field(0, 1, random);
  const Matrix ys = warp_field(1, 0, random);
  Pattern varied{Matrix::uninitialized(xs.rows(), xs.cols()), pattern.traits};
  kernels::sample_picture(pattern.values, xs.values(), ys.values(), varied.values.values());
  if (random.chance(0.3F)) widen_strokes(varied.values, 0.5F, random.uniform(1, 2.5F));
  return {std::move(varied), {}};
}

}  // namespace hymm
