#pragma once

#include "hymm/matrix.h"

namespace hymm {

/// Each row followed by `orders` orders of its slope in time: the least-squares line through five
/// steps, with the first and last step repeated.
Matrix with_deltas(MatrixView sequence, int orders);

}  // namespace hymm
