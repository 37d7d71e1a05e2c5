#include "frontend/deltas.h"

#include "core/numeric.h"
#include "kernels/sequence.h"

namespace hymm {

Matrix with_deltas(MatrixView sequence, int orders) {
  const int width = sequence.cols;
  Matrix result = Matrix::uninitialized(sequence.rows, width * (1 + orders));
  copy(sequence, result.view().col_range(0, width));
  for (int order = 0; order < orders; ++order) {
    kernels::slopes(result.view().col_range(order * width, width),
                    result.view().col_range((order + 1) * width, width));
  }
  return result;
}

}  // namespace hymm
