#include "kernels/picture.h"

#include <numbers>

#include "core/numeric.h"
#include "support/each_target.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

TEST(PictureKernels, FindStretchesAcrossVectorsAndAtBothEnds) {
  std::vector<std::uint8_t> bytes(203, 200);
  const std::vector<int> edges = {0, 3, 15, 16, 30, 130, 191, 192, 200, 203};
  for (int i = 0; i < length(edges); i += 2) {
    std::fill(bytes.begin() + edges[i], bytes.begin() + edges[i + 1], 20);
  }
  on_each_target([&] {
    EXPECT_EQ(kernels::stretches_above(bytes, 255, 55), edges);
    EXPECT_EQ(kernels::stretches_above(bytes, 0, 20),
              std::vector(edges.begin() + 1, edges.end() - 1));
    EXPECT_EQ(kernels::range_of(bytes).lowest, 20);
    EXPECT_EQ(kernels::range_of(bytes).highest, 200);
  });
}

TEST(PictureKernels, SampleBilinearlyAndRepeatTheEdge) {
  const Matrix picture = matrix_of({{0, 1, 2}, {10, 11, 16}});
  const std::vector<float> xs = {0.5F, 1.5F, 2, -7, 1e20F, NAN};
  const std::vector<float> ys = {0, 0.5F, 1, 0.25F, -3, NAN};
  on_each_target([&] {
    Matrix out(1, 6);
    kernels::sample_picture(picture, xs, ys, out.values());
    EXPECT_TRUE(near(out, matrix_of({{0.5F, 7.5F, 16, 2.5F, 2, 0}}), 1e-5));
  });
}

TEST(PictureKernels, TwoNeighbouringDirectionsAddUpToTheSobelGradient) {
  constexpr int kDirections = 12;
  Random random(1);
  const Matrix p = random_matrix(3, 32, random);
  on_each_target([&] {
    Matrix planes(3, kDirections * 32);
    kernels::direction_planes(p, kDirections, planes);
    for (int x = 1; x < 31; ++x) {
      double gx = 0;
      double gy = 0;
      int used = 0;
      for (int d = 0; d < kDirections; ++d) {
        const float share = planes(1, d * 32 + x);
        gx += share * std::cos(2 * std::numbers::pi * d / kDirections);
        gy += share * std::sin(2 * std::numbers::pi * d / kDirections);
        used += share > 0 ? 1 : 0;
      }
      const auto column = [&](int c) { return p(0, c) + 2 * p(1, c) + p(2, c); };
      const auto row = [&](int r) { return p(r, x - 1) + 2 * p(r, x) + p(r, x + 1); };
      EXPECT_NEAR(gx, column(x + 1) - column(x - 1), 1e-3);
      EXPECT_NEAR(gy, row(2) - row(0), 1e-3);
      EXPECT_EQ(used, 2);
    }
  });
}

}  // namespace
}  // namespace hymm::testing
