#include "learners/principal_axes.h"

#include "kernels/multiply.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

TEST(PrincipalAxes, SpanTheDirectionsOfGreatestVarianceNotTheMean) {
  Random random(1);
  Matrix rows = random_matrix(400, 12, random);
  for (int r = 0; r < rows.rows(); ++r) {
    rows(r, 0) += 1000;
    rows(r, 3) *= 30;
    rows(r, 7) *= 20;
  }
  Job job;
  const Matrix axes = principal_axes(rows, 2, random, job);
  Matrix projector(12, 12);
  projector(3, 3) = projector(7, 7) = 1;
  EXPECT_TRUE(near(kernels::product(axes, kernels::transposed(axes)), projector, 0.01));
}

TEST(PrincipalAxes, AreZeroBeyondTheRank) {
  Job job;
  const Matrix axes = principal_axes(matrix_of({{1, 1, 5}, {3, 3, 5}}), 2, Random(1), job);
  EXPECT_TRUE(
      near(kernels::product(kernels::transposed(axes), axes), matrix_of({{1, 0}, {0, 0}}), 1e-5));
}

}  // namespace
}  // namespace hymm::testing
