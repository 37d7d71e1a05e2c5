#pragma once

#include "core/job.h"
#include "core/random.h"
#include "hymm/matrix.h"

namespace hymm {

/// `count` orthonormal columns that nearly span the rows' principal components, by subspace
/// iteration. Columns beyond the rank of the rows are 0.
Matrix principal_axes(MatrixView rows, int count, Random random, Job& job);

}  // namespace hymm
