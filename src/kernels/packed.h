#pragma once

#include <cstdint>
#include <vector>

#include "hymm/matrix.h"

namespace hymm::kernels {

/// The right side of many products, laid out to be read from end to end. A product with one row
/// waits for memory, so values that all fit half precision are kept in it.
class PackedMatrix {
 public:
  static constexpr int kPanelCols = 64;

  PackedMatrix() = default;
  explicit PackedMatrix(MatrixView values);

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  bool empty() const { return cols_ == 0; }
  Matrix unpacked() const;

  /// c = a times this, and to the bit what `multiply` gives.
  void multiply(MatrixView a, MutableMatrixView c) const;

 private:
  /// `spare` holds the panel if it has to be widened.
  MatrixView panel_at(int first_col, Matrix& spare) const;

  int rows_ = 0;
  int cols_ = 0;
  // The panels, one after another, in one of the two forms.
  Matrix floats_;
  std::vector<std::uint16_t> halves_;
};

}  // namespace hymm::kernels
