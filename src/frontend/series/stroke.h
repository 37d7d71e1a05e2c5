// The geometry of a pen's path: rows that begin with x and y.
#pragma once

#include <vector>

#include "hymm/matrix.h"

namespace hymm {

/// Moves the path's centre to 0 and makes its radius of gyration 1, both taken along the line and
/// not over time, so that a resting pen shifts neither. False if the pen never moved.
bool free_of_position_and_size(MutableMatrixView stroke);

/// How far the pen has travelled at each row.
std::vector<float> distances_along(MatrixView stroke);

}  // namespace hymm
