#include "kernels/k_means.h"

#include "core/numeric.h"
#include "support/each_target.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

TEST(Centres, FindTheNearestAsBruteForceDoes) {
  Random random(1);
  const Matrix points = random_matrix(130, 19, random);
  const Matrix centres = random_matrix(37, 19, random);
  on_each_target([&] {
    const kernels::Assignment found = kernels::Centres(centres).assign(points);
    for (int r = 0; r < points.rows(); ++r) {
      std::vector<float> closeness(centres.rows());
      for (int k = 0; k < centres.rows(); ++k) {
        for (int c = 0; c < 19; ++c) closeness[k] -= square(points(r, c) - centres(k, c));
      }
      EXPECT_EQ(found.nearest[r], argmax(closeness));
      EXPECT_NEAR(found.distances[r], -closeness[argmax(closeness)], 1e-3);
    }
  });
}

TEST(Centres, GiveTiesToTheFirst) {
  Matrix centres(40, 2, 1);
  centres(0, 0) = 9;
  on_each_target([&] { EXPECT_EQ(kernels::Centres(centres).assign(Matrix(1, 2)).nearest[0], 1); });
}

TEST(Clustering, RecoversTheMeansOfSeparateBlobs) {
  const Matrix means = matrix_of({{0, 0}, {20, 0}, {0, 30}, {25, 35}, {-30, 5}});
  Random random(2);
  Matrix points = random_matrix(500, 2, random);
  for (int r = 0; r < points.rows(); ++r) {
    for (const int c : {0, 1}) points(r, c) += means(r % 5, c);
  }
  for (const Matrix& centres : {kernels::k_means(points, 5, random), kernels::lbg(points, 5)}) {
    ASSERT_EQ(centres.rows(), 5);
    EXPECT_LT(std::ranges::max(kernels::Centres(centres).assign(means).distances), 0.15);
  }
}

TEST(Clustering, GivesNoMoreCentresThanDistinctPoints) {
  const Matrix points = matrix_of({{1, 2}, {1, 2}, {3, 4}, {1, 2}, {3, 4}});
  Random random(3);
  EXPECT_EQ(kernels::k_means(points, 8, random).rows(), 2);
  EXPECT_EQ(kernels::lbg(points, 8).rows(), 2);
}

}  // namespace
}  // namespace hymm::testing
