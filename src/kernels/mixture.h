// Gaussian mixtures around one matrix product. `components` holds, side by side, a block of
// columns for each mixture component; a block is as wide as `states`, a multiple of kLanes.
#pragma once

#include "hymm/matrix.h"

namespace hymm::kernels {

/// Rows (x, x^2, 1), in which a diagonal Gaussian's log-density is linear.
Matrix with_squares(MatrixView frames);

/// states = ln sum_m exp(components_m).
void log_sum_components(MatrixView components, MutableMatrixView states);

/// components_m = occupancy exp(components_m - states): each component's share of each frame.
void to_responsibilities(MutableMatrixView components, MatrixView states, MatrixView occupancy);

}  // namespace hymm::kernels
