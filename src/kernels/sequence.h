#pragma once

#include "hymm/matrix.h"

namespace hymm::kernels {

/// out(t) = (x(t + 1) - x(t - 1) + 2 x(t + 2) - 2 x(t - 2)) / 10, with the end rows repeated.
void slopes(MatrixView x, MutableMatrixView out);

}  // namespace hymm::kernels
