#include "kernels/packed.h"

#include <algorithm>

#include "core/half.h"
#include "core/numeric.h"
#include "kernels/multiply.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/packed.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

using Halves = hn::Rebind<hwy::float16_t, Floats>;

HWY_INLINE Vector load_halves(const std::uint16_t* from) {
  const auto bits = hn::LoadU(hn::RebindToUnsigned<Halves>(), from);
  return hn::PromoteTo(Floats(), hn::BitCast(Halves(), bits));
}

void widen(const std::uint16_t* from, std::span<float> to) {
  for (std::size_t i = 0; i < to.size(); i += kWidth) store(load_halves(from + i), &to[i]);
}

void row_times_halves(std::span<const float> row, const std::uint16_t* panels,
                      std::span<float> out) {
  constexpr int kCols = PackedMatrix::kPanelCols;
  constexpr int kVectors = std::min(8, kCols / kWidth);
  for (int first = 0; first < length(out); first += kVectors * kWidth) {
    const std::uint16_t* b = panels + first / kCols * row.size() * kCols + first % kCols;
    Vector sums[kVectors];
    HYMM_UNROLL for (Vector& sum : sums) sum = splat(0);
    for (const float value : row) {
      HYMM_UNROLL for (int v = 0; v < kVectors; ++v) {
        sums[v] = hn::MulAdd(splat(value), load_halves(b + v * kWidth), sums[v]);
      }
      b += kCols;
    }
    HYMM_UNROLL for (int v = 0; v < kVectors; ++v) {
      const int col = first + v * kWidth;
      if (col < length(out)) store_some(sums[v], &out[col], length(out) - col);
    }
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

HWY_EXPORT(widen);
HWY_EXPORT(row_times_halves);

PackedMatrix::PackedMatrix(MatrixView values) : rows_(values.rows), cols_(values.cols) {
  bool half = true;
  for (int r = 0; r < rows_ && half; ++r) half = all_half(values.row(r));
  const int panel_rows = divide_up(cols_, kPanelCols) * rows_;
  if (half) {
    halves_.resize(static_cast<std::size_t>(panel_rows) * kPanelCols);
  } else {
    floats_ = Matrix::uninitialized(panel_rows, kPanelCols);
  }
  for (int i = 0; i < panel_rows; ++i) {
    const int first = i / rows_ * kPanelCols;
    const auto part = values.row(i % rows_).subspan(first, std::min(kPanelCols, cols_ - first));
    if (half) {
      std::transform(part.begin(), part.end(), &halves_[static_cast<std::size_t>(i) * kPanelCols],
                     [](float value) { return to_half_bits(value); });
    } else {
      std::ranges::copy(part, floats_.row(i).begin());
    }
  }
}

MatrixView PackedMatrix::panel_at(int first_col, Matrix& spare) const {
  const int first_row = first_col / kPanelCols * rows_;
  const int cols = std::min(kPanelCols, cols_ - first_col);
  if (halves_.empty()) return floats_.view().row_range(first_row, rows_).col_range(0, cols);
  if (spare.empty()) spare = Matrix::uninitialized(rows_, kPanelCols);
  HWY_DYNAMIC_DISPATCH(widen)
  (&halves_[static_cast<std::size_t>(first_row) * kPanelCols], spare.values());
  return spare.view().col_range(0, cols);
}

Matrix PackedMatrix::unpacked() const {
  Matrix values = Matrix::uninitialized(rows_, cols_);
  Matrix spare;
  for (int first = 0; first < cols_; first += kPanelCols) {
    const MatrixView panel = panel_at(first, spare);
    copy(panel, values.view().col_range(first, panel.cols));
  }
  return values;
}

void PackedMatrix::multiply(MatrixView a, MutableMatrixView c) const {
  assert(a.cols == rows_ && a.rows == c.rows && c.cols == cols_);
  if (a.rows == 1 && !halves_.empty()) {
    return HWY_DYNAMIC_DISPATCH(row_times_halves)(a.row(0), halves_.data(), c.row(0));
  }
  Matrix spare;
  for (int first = 0; first < cols_; first += kPanelCols) {
    const MatrixView panel = panel_at(first, spare);
    kernels::multiply(a, panel, c.col_range(first, panel.cols));
  }
}

}  // namespace hymm::kernels
#endif
