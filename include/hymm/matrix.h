#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace hymm {

/// Rows of floats that something else owns. Rows may lie apart, or overlap.
template <class Float>
struct BasicMatrixView {
  Float* data = nullptr;
  int rows = 0;
  int cols = 0;
  std::ptrdiff_t stride = 0;  ///< floats from one row to the next

  std::span<Float> row(int r) const { return {data + r * stride, static_cast<std::size_t>(cols)}; }
  Float& operator()(int r, int c) const { return data[r * stride + c]; }

  BasicMatrixView row_range(int first, int count) const {
    return {data + first * stride, count, cols, stride};
  }
  BasicMatrixView col_range(int first, int count) const {
    return {data + first, rows, count, stride};
  }
  operator BasicMatrixView<const float>() const { return {data, rows, cols, stride}; }
};

using MatrixView = BasicMatrixView<const float>;
using MutableMatrixView = BasicMatrixView<float>;

/// A dense row-major matrix of floats, aligned for vector loads. A sequence has a row per step.
class Matrix {
 public:
  Matrix() = default;
  Matrix(int rows, int cols, float value = 0);
  explicit Matrix(MatrixView source);
  Matrix(const Matrix& other) : Matrix(other.view()) {}
  Matrix(Matrix&& other) noexcept { swap(other); }
  Matrix& operator=(Matrix other) noexcept {
    swap(other);
    return *this;
  }
  ~Matrix() = default;

  /// For a result that is about to be written in full.
  static Matrix uninitialized(int rows, int cols);

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  std::size_t size() const { return static_cast<std::size_t>(rows_) * cols_; }
  bool empty() const { return size() == 0; }

  float* data() { return data_; }
  const float* data() const { return data_; }
  std::span<float> values() { return {data_, size()}; }
  std::span<const float> values() const { return {data_, size()}; }
  std::span<float> row(int r) { return view().row(r); }
  std::span<const float> row(int r) const { return view().row(r); }
  float& operator()(int r, int c) { return view()(r, c); }
  float operator()(int r, int c) const { return view()(r, c); }

  MutableMatrixView view() { return {data_, rows_, cols_, cols_}; }
  MatrixView view() const { return {data_, rows_, cols_, cols_}; }
  operator MutableMatrixView() & { return view(); }
  operator MatrixView() const { return view(); }

  /// The same values as `rows` by `cols`; the size must not change.
  void reshape(int rows, int cols);
  bool operator==(const Matrix& other) const;

 private:
  void swap(Matrix& other) noexcept;

  std::unique_ptr<float[]> storage_;
  float* data_ = nullptr;  // the first aligned float of storage_
  int rows_ = 0;
  int cols_ = 0;
};

}  // namespace hymm
