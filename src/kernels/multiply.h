#pragma once

#include "hymm/matrix.h"

namespace hymm::kernels {

/// The most floats in any CPU's vector. Rows of a multiple of this length need no tail handling.
inline constexpr int kLanes = 16;

constexpr int padded(int count) { return (count + kLanes - 1) / kLanes * kLanes; }

/// A matrix, or its transpose, as one side of a product.
struct Factor {
  Factor(MatrixView view)
      : data(view.data), rows(view.rows), cols(view.cols), row_step(view.stride) {}
  Factor(MutableMatrixView view) : Factor(MatrixView(view)) {}
  Factor(const Matrix& matrix) : Factor(matrix.view()) {}

  const float* data;
  int rows;
  int cols;
  std::ptrdiff_t row_step;
  std::ptrdiff_t col_step = 1;
};

/// Free on the left of a product. On the right it costs a copy: store weights untransposed.
inline Factor transposed(Factor factor) {
  std::swap(factor.rows, factor.cols);
  std::swap(factor.row_step, factor.col_step);
  return factor;
}

/// c = a b. A row of the result does not depend on the rows beside it, to the bit.
void multiply(Factor a, Factor b, MutableMatrixView c);
/// c += a b.
void multiply_add(Factor a, Factor b, MutableMatrixView c);
Matrix product(Factor a, Factor b);

}  // namespace hymm::kernels
