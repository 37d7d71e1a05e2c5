#pragma once

#include <span>

#include "hymm/matrix.h"

namespace hymm {

/// Overlapping Gaussian windows over a line of pixels: a row per pixel, a column per zone, and
/// columns of 0 up to `width`.
Matrix zone_weights(int pixels, int zones, int width);

/// Gives amounts a mean of 1 and takes their square roots, which are nearly Gaussian.
void normalize_amounts(std::span<float> amounts);

}  // namespace hymm
