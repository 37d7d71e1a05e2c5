#pragma once

#include <span>

#include "hymm/matrix.h"

namespace hymm::kernels {

/// For each row r of `points`, the k that minimises |point - centre k|^2, and that minimum.
/// `centres` has a column per centre and `norms` their squared lengths, both padded to a multiple
/// of kLanes, the norms with a huge value. Ties go to the lower k.
void nearest_centres(MatrixView points, MatrixView centres, std::span<const float> norms,
                     std::span<int> nearest, std::span<float> distances);

}  // namespace hymm::kernels
