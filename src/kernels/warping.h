#pragma once

#include <span>

#include "hymm/matrix.h"

namespace hymm::kernels {

/// Dynamic time warping (Sakoe and Chiba, 1978) of one sequence against several of its own size,
/// one in each lane. Row t * query.cols + c of `templates` holds value (t, c) of each, and its
/// columns are whole vectors. A pair of steps costs the sum of their absolute differences, a move
/// off the diagonal costs `detour` more, and paired steps lie at most `band` apart.
/// `costs` gets the cheapest path's cost per step, for as many templates as it has room for.
void warping_costs(MatrixView query, MatrixView templates, int band, float detour,
                   std::span<float> costs);

}  // namespace hymm::kernels
