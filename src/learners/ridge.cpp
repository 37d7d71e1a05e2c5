#include "learners/ridge.h"

#include <optional>

#include "core/fail.h"
#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

constexpr int kFactorBlock = 64;
constexpr int kGramStrip = 192;

/// square += left' right, in strips of columns that stop at the diagonal.
void add_upper_product(MatrixView left, MatrixView right, MutableMatrixView square, Job& job) {
  const int strips = divide_up(square.cols, kGramStrip);
  job.for_each(strips, [&](int i) {
    const int first = (strips - 1 - i) * kGramStrip;  // the longest first
    const int cols = std::min(kGramStrip, square.cols - first);
    kernels::multiply_add(kernels::transposed(left.col_range(0, first + cols)),
                          right.col_range(first, cols),
                          square.row_range(0, first + cols).col_range(first, cols));
  });
}

Matrix negated(MatrixView matrix) {
  Matrix result(matrix);
  kernels::scale_in_place(result.values(), -1);
  return result;
}

/// The inverse of U', where block = U'U; or nothing if a pivot is not above `least_pivot`.
/// Eliminating in [block | I] leaves [U | inverse of U'].
std::optional<Matrix> inverse_factor(MatrixView block, float least_pivot) {
  const int size = block.rows;
  Matrix work(size, 2 * size);
  for (int r = 0; r < size; ++r) {
    std::copy_n(&block(r, r), size - r, &work(r, r));
    work(r, size + r) = 1;
  }
  for (int k = 0; k < size; ++k) {
    if (!(work(k, k) > least_pivot)) return std::nullopt;
    kernels::scale_in_place(work.row(k), 1 / std::sqrt(work(k, k)));
    for (int r = k + 1; r < size; ++r) kernels::add_scaled(work.row(k), -work(k, r), work.row(r));
  }
  return Matrix(work.view().col_range(size, size));
}

/// Blocked Cholesky, in place: `system` = U'U becomes U, but with the inverse of each diagonal
/// block's transpose, so that substitution is all products.
bool factor_in_place(MutableMatrixView system, float least_pivot, Job& job) {
  for (int first = 0; first < system.rows; first += kFactorBlock) {
    const int size = std::min(kFactorBlock, system.rows - first);
    const int next = first + size;
    const int rest = system.rows - next;
    const MutableMatrixView band = system.row_range(first, size);
    const auto inverse = inverse_factor(band.col_range(first, size), least_pivot);
    if (!inverse) return false;
    copy(*inverse, band.col_range(first, size));
    if (rest == 0) break;
    const Matrix panel = kernels::product(*inverse, band.col_range(next, rest));
    copy(panel, band.col_range(next, rest));
    add_upper_product(negated(panel), panel, system.row_range(next, rest).col_range(next, rest),
                      job);
  }
  return true;
}

Matrix substitute(MatrixView factor, Matrix x) {
  const int blocks = divide_up(factor.rows, kFactorBlock);
  for (int step = 0; step < 2 * blocks; ++step) {
    const bool forward = step < blocks;
    const int first = (forward ? step : 2 * blocks - 1 - step) * kFactorBlock;
    const int size = std::min(kFactorBlock, factor.rows - first);
    const int next = first + size;
    const MatrixView inverse = factor.row_range(first, size).col_range(first, size);
    const MatrixView panel = factor.row_range(first, size).col_range(next, factor.rows - next);
    const MutableMatrixView part = x.view().row_range(first, size);
    const MutableMatrixView below = x.view().row_range(next, panel.cols);
    if (forward) {
      copy(kernels::product(inverse, part), part);
      kernels::multiply_add(kernels::transposed(panel), negated(part), below);
    } else {
      Matrix remainder = negated(part);
      kernels::multiply_add(panel, below, remainder);
      kernels::multiply(kernels::transposed(inverse), negated(remainder), part);
    }
  }
  return x;
}

}  // namespace

void add_gram(MatrixView rows, MutableMatrixView gram, Job& job) {
  add_upper_product(rows, rows, gram, job);
}

Matrix solve_ridge(MatrixView gram, float ridge, MatrixView right, Job& job) {
  double trace = 0;
  for (int i = 0; i < gram.rows; ++i) trace += gram(i, i);
  const float rounding = std::max(1e-6 * trace / gram.rows, 1e-30);
  for (int attempt = 0; attempt < 12; ++attempt) {
    Matrix system(gram);
    for (int i = 0; i < gram.rows; ++i) system(i, i) += ridge;
    if (factor_in_place(system, rounding, job)) return substitute(system, Matrix(right));
    ridge = 8 * std::max(ridge, rounding);
  }
  fail("the features are too large to learn from; scale the data down");
}

}  // namespace hymm
