#include "core/numeric.h"
#include "kernels/convolution.h"
#include "kernels/warping.h"
#include "support/each_target.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

TEST(Convolution, FiltersEachColumnWithItsOwnTaps) {
  constexpr int kDilation = 3;
  Random random(1);
  const Matrix x = random_matrix(7 + (kernels::kFilterTaps - 1) * kDilation, 32, random);
  const Matrix taps = random_matrix(kernels::kFilterTaps, 32, random);
  Matrix expected(7, 32);
  for (int t = 0; t < 7; ++t) {
    for (int c = 0; c < 32; ++c) {
      for (int k = 0; k < taps.rows(); ++k) expected(t, c) += taps(k, c) * x(t + k * kDilation, c);
    }
  }
  on_each_target([&] {
    Matrix out(7, 32);
    kernels::filter_columns(x, taps, kDilation, out);
    EXPECT_TRUE(near(out, expected, 1e-5));
  });
}

TEST(Convolution, PoolsHowOftenAndHowEarly) {
  constexpr int kRows = 21;
  Random random(2);
  const Matrix x = random_matrix(kRows, 32, random);
  const Matrix thresholds = random_matrix(1, 32, random);
  Matrix expected(2, 32);
  for (int t = 0; t < kRows; ++t) {
    for (int c = 0; c < 32; ++c) {
      if (x(t, c) <= thresholds(0, c)) continue;
      expected(0, c) += 1.0F / kRows;
      expected(1, c) += (1 - 2 * (t + 0.5F) / kRows) / kRows;
    }
  }
  on_each_target([&] {
    Matrix pooled(2, 32);
    kernels::pool_above(x, thresholds.row(0), pooled.row(0), pooled.row(1));
    EXPECT_TRUE(near(pooled, expected, 1e-5));
  });
}

/// Tries every path that ends by pairing steps i and j.
float cheapest_warp(MatrixView a, MatrixView b, int i, int j, int band, float detour) {
  if (i < 0 || j < 0 || std::abs(i - j) > band) return i == -1 && j == -1 ? 0 : 1e9F;
  float cost = 0;
  for (int c = 0; c < a.cols; ++c) cost += std::abs(a(i, c) - b(j, c));
  return cost + std::min({cheapest_warp(a, b, i - 1, j - 1, band, detour),
                          cheapest_warp(a, b, i - 1, j, band, detour) + detour,
                          cheapest_warp(a, b, i, j - 1, band, detour) + detour});
}

TEST(Warping, FindsTheCheapestOfAllPaths) {
  constexpr int kSteps = 7;
  constexpr int kTemplates = 13;
  Random random(3);
  const Matrix query = random_matrix(kSteps, 2, random);
  const Matrix lanes = random_matrix(kSteps * 2, 16, random);
  const Matrix templates = transpose(lanes);
  for (const int band : {0, 1, 3, kSteps}) {
    std::vector<float> expected;
    for (int i = 0; i < kTemplates; ++i) {
      const MatrixView own{templates.row(i).data(), kSteps, 2, 2};
      expected.push_back(cheapest_warp(query, own, kSteps - 1, kSteps - 1, band, 0.1F) / kSteps);
    }
    on_each_target([&] {
      std::vector<float> costs(kTemplates);
      kernels::warping_costs(query, lanes, band, 0.1F, costs);
      EXPECT_TRUE(near(as_row(costs), as_row(expected), 1e-5)) << "band " << band;
    });
  }
}

}  // namespace
}  // namespace hymm::testing
