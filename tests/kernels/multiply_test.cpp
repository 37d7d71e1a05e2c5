#include "kernels/multiply.h"

#include "core/half.h"
#include "core/numeric.h"
#include "kernels/packed.h"
#include "support/each_target.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

Matrix product_by_definition(MatrixView a, MatrixView b) {
  Matrix c(a.rows, b.cols);
  for (int r = 0; r < a.rows; ++r) {
    for (int k = 0; k < a.cols; ++k) {
      for (int col = 0; col < b.cols; ++col) c.data()[r * b.cols + col] += a(r, k) * b(k, col);
    }
  }
  return c;
}

TEST(Multiply, MatchesTheDefinitionForEveryShapeAndTransposition) {
  Random random(1);
  const std::vector<std::array<int, 3>> shapes = {{1, 1, 1},   {5, 3, 17},   {7, 300, 64},
                                                  {13, 9, 70}, {390, 4, 19}, {50, 5, 160}};
  for (const auto& shape : shapes) {
    const Matrix a = random_matrix(shape[0], shape[1], random);
    const Matrix b = random_matrix(shape[1], shape[2], random);
    const Matrix expected = product_by_definition(a, b);
    on_each_target([&] {
      EXPECT_TRUE(near(kernels::product(a, b), expected, 1e-3));
      EXPECT_TRUE(near(kernels::product(kernels::transposed(transpose(a)), b), expected, 1e-3));
      EXPECT_TRUE(near(kernels::product(a, kernels::transposed(transpose(b))), expected, 1e-3));
    });
  }
}

TEST(PackedMatrix, KeepsItsValuesAndMultipliesToTheBitInEitherPrecision) {
  Random random(2);
  const std::vector<std::array<int, 3>> shapes = {
      {1, 1, 1}, {1, 300, 64}, {1, 9, 150}, {7, 20, 70}};
  for (const auto& shape : shapes) {
    for (const bool half : {false, true}) {
      const Matrix a = random_matrix(shape[0], shape[1], random);
      Matrix b = random_matrix(shape[1], shape[2], random);
      b(0, 0) = -1e-6F;  // subnormal as a half
      if (half) round_to_half(b.values());
      on_each_target([&] {
        const kernels::PackedMatrix packed(b);
        Matrix c(a.rows(), b.cols());
        packed.multiply(a, c);
        EXPECT_EQ(packed.unpacked(), b);
        EXPECT_EQ(c, kernels::product(a, b));
      });
    }
  }
}

TEST(Multiply, AddsIntoPartOfAMatrixAndLeavesTheRest) {
  on_each_target([] {
    Matrix c(2, 4, 1);
    kernels::multiply_add(matrix_of({{1, 2}, {3, 4}}), matrix_of({{1, 0}, {1, 1}}),
                          c.view().col_range(1, 2));
    EXPECT_EQ(c, matrix_of({{1, 4, 3, 1}, {1, 8, 5, 1}}));
  });
}

TEST(Multiply, GivesARowTheSameBitsInAnyCompany) {
  Random random(2);
  const Matrix a = random_matrix(61, 300, random);
  const Matrix b = random_matrix(300, 150, random);
  on_each_target([&] {
    EXPECT_TRUE(near(kernels::product(a.view().row_range(9, 1), b),
                     kernels::product(a, b).view().row_range(9, 1), 0));
  });
}

}  // namespace
}  // namespace hymm::testing
