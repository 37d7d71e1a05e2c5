#include "learners/principal_axes.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

constexpr int kSubspaceIterations = 4;
constexpr int kAxesPerTask = 48;

/// Modified Gram-Schmidt.
void orthonormalize_rows(Matrix& axes) {
  for (int r = 0; r < axes.rows(); ++r) {
    const std::span<float> axis = axes.row(r);
    const float before = kernels::dot(axis, axis);
    // The second pass removes what rounding left of the first.
    for (int step = 0; step < 2 * r; ++step) {
      const std::span<const float> other = axes.row(step % r);
      kernels::add_scaled(other, -kernels::dot(axis, other), axis);
    }
    const float after = kernels::dot(axis, axis);
    kernels::scale_in_place(axis, after > 1e-11F * before ? 1 / std::sqrt(after) : 0);
  }
}

}  // namespace

Matrix principal_axes(MatrixView rows, int count, Random random, Job& job) {
  ColumnMoments moments;
  moments.add(rows);
  const float deviation = std::sqrt(mean(moments.variances()));
  Matrix centred(rows);
  kernels::standardize_rows(centred, moments.means(),
                            std::vector<float>(rows.cols, 1 / std::max(deviation, 1e-18F)));
  const Matrix columns = transpose(centred);

  Matrix axes = Matrix::uninitialized(count, rows.cols);
  for (float& value : axes.values()) value = random.uniform(-1, 1);
  for (int iteration = 0; iteration < kSubspaceIterations; ++iteration) {
    job.for_each(divide_up(count, kAxesPerTask), [&](int task) {
      const int first = task * kAxesPerTask;
      const MutableMatrixView part =
          axes.view().row_range(first, std::min(kAxesPerTask, count - first));
      kernels::multiply(kernels::product(part, columns), centred, part);
    });
    orthonormalize_rows(axes);
  }
  return transpose(axes);
}

}  // namespace hymm
