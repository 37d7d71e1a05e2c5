#include "hymm/matrix.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace hymm {

Matrix Matrix::uninitialized(int rows, int cols) {
  assert(rows >= 0 && cols >= 0);
  Matrix matrix;
  matrix.rows_ = rows;
  matrix.cols_ = cols;
  if (matrix.empty()) return matrix;

  // Aligning by hand keeps malloc's fast path, which its aligned variant leaves.
  constexpr std::size_t kAlignment = 64;
  std::size_t space = matrix.size() * sizeof(float) + kAlignment;
  matrix.storage_ = std::make_unique_for_overwrite<float[]>(space / sizeof(float));
  void* start = matrix.storage_.get();
  matrix.data_ = static_cast<float*>(std::align(kAlignment, space - kAlignment, start, space));
  return matrix;
}

Matrix::Matrix(int rows, int cols, float value) : Matrix(uninitialized(rows, cols)) {
  std::ranges::fill(values(), value);
}

Matrix::Matrix(MatrixView source) : Matrix(uninitialized(source.rows, source.cols)) {
  if (source.stride == cols_) {
    std::copy_n(source.data, size(), data_);
    return;
  }
  for (int r = 0; r < rows_; ++r) std::ranges::copy(source.row(r), row(r).begin());
}

void Matrix::reshape(int rows, int cols) {
  assert(static_cast<std::size_t>(rows) * cols == size());
  rows_ = rows;
  cols_ = cols;
}

bool Matrix::operator==(const Matrix& other) const {
  return rows_ == other.rows_ && cols_ == other.cols_ &&
         std::ranges::equal(values(), other.values());
}

void Matrix::swap(Matrix& other) noexcept {
  std::swap(storage_, other.storage_);
  std::swap(data_, other.data_);
  std::swap(rows_, other.rows_);
  std::swap(cols_, other.cols_);
}

}  // namespace hymm
