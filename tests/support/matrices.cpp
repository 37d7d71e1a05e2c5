#include "support/matrices.h"

#include "core/numeric.h"

namespace hymm::testing {

Matrix matrix_of(std::initializer_list<std::initializer_list<float>> rows) {
  Matrix matrix(length(rows), length(*rows.begin()));
  int r = 0;
  for (const auto& row : rows) std::ranges::copy(row, matrix.row(r++).begin());
  return matrix;
}

Matrix random_matrix(int rows, int cols, Random& random) {
  Matrix matrix(rows, cols);
  for (float& value : matrix.values()) value = random.normal();
  return matrix;
}

::testing::AssertionResult near(MatrixView actual, MatrixView expected, double tolerance) {
  if (actual.rows != expected.rows || actual.cols != expected.cols) {
    return ::testing::AssertionFailure() << actual.rows << " by " << actual.cols << ", not "
                                         << expected.rows << " by " << expected.cols;
  }
  for (int r = 0; r < actual.rows; ++r) {
    for (int c = 0; c < actual.cols; ++c) {
      if (!(std::abs(actual(r, c) - expected(r, c)) <= tolerance)) {
        return ::testing::AssertionFailure()
               << "(" << r << ", " << c << ") is " << actual(r, c) << ", not " << expected(r, c);
      }
    }
  }
  return ::testing::AssertionSuccess();
}

}  // namespace hymm::testing
