// Regularised least squares by the normal equations. Symmetric matrices keep their upper triangle.
#pragma once

#include "core/job.h"
#include "hymm/matrix.h"

namespace hymm {

/// gram += rows' rows, on and above the diagonal. What lies below it is left undefined.
void add_gram(MatrixView rows, MutableMatrixView gram, Job& job);

/// X such that (gram + ridge I) X = right, for a positive semi-definite `gram`. If that is singular
/// in single precision, the ridge grows until it is not.
Matrix solve_ridge(MatrixView gram, float ridge, MatrixView right, Job& job);

}  // namespace hymm
