#include "core/numeric.h"

#include <limits>

namespace hymm {

std::vector<int> indices(int count) {
  std::vector<int> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<int> top_indices(std::span<const float> scores, int count) {
  std::vector<int> order = indices(length(scores));
  count = std::min(count, length(order));
  std::partial_sort(order.begin(), order.begin() + count, order.end(), [&](int a, int b) {
    return scores[a] != scores[b] ? scores[a] > scores[b] : a < b;
  });
  order.resize(count);
  return order;
}

Matrix transpose(MatrixView matrix) {
  Matrix result = Matrix::uninitialized(matrix.cols, matrix.rows);
  constexpr int kBlock = 16;
  for (int first = 0; first < matrix.rows; first += kBlock) {
    const int last = std::min(first + kBlock, matrix.rows);
    for (int c = 0; c < matrix.cols; ++c) {
      for (int r = first; r < last; ++r) result(c, r) = matrix(r, c);
    }
  }
  return result;
}

Matrix select_rows(MatrixView matrix, std::span<const int> rows) {
  Matrix result = Matrix::uninitialized(length(rows), matrix.cols);
  for (int r = 0; r < result.rows(); ++r) {
    std::ranges::copy(matrix.row(rows[r]), result.row(r).begin());
  }
  return result;
}

Matrix stack_rows(std::span<const Matrix> parts) {
  int rows = 0;
  for (const Matrix& part : parts) rows += part.rows();
  Matrix result = Matrix::uninitialized(rows, parts.empty() ? 0 : parts.front().cols());
  float* next = result.data();
  for (const Matrix& part : parts) next = std::ranges::copy(part.values(), next).out;
  return result;
}

void copy(MatrixView from, MutableMatrixView to) {
  assert(from.rows == to.rows && from.cols == to.cols);
  for (int r = 0; r < from.rows; ++r) std::ranges::copy(from.row(r), to.row(r).begin());
}

bool all_finite(std::span<const float> values) {
  int faults = 0;  // counted, not searched for, so that the loop is vectorised
  for (const float value : values) {
    faults |= static_cast<int>(!(std::abs(value) <= std::numeric_limits<float>::max()));
  }
  return faults == 0;
}

Matrix sample_rows(MatrixView sequence, std::span<const float> positions) {
  Matrix result = Matrix::uninitialized(length(positions), sequence.cols);
  for (int r = 0; r < result.rows(); ++r) {
    const float position = std::clamp(positions[r], 0.0F, static_cast<float>(sequence.rows - 1));
    const int step = static_cast<int>(position);
    const float share = position - step;
    const float* before = sequence.row(step).data();
    const float* after = sequence.row(std::min(step + 1, sequence.rows - 1)).data();
    float* out = result.row(r).data();
    for (int c = 0; c < sequence.cols; ++c) out[c] = before[c] + share * (after[c] - before[c]);
  }
  return result;
}

Matrix resize_rows(MatrixView sequence, int steps) {
  if (steps == sequence.rows) return Matrix(sequence);
  const double span = static_cast<double>(sequence.rows) / steps;
  if (steps > sequence.rows) {
    std::vector<float> positions(steps);
    for (int r = 0; r < steps; ++r) positions[r] = static_cast<float>((r + 0.5) * span - 0.5);
    return sample_rows(sequence, positions);
  }
  Matrix result(steps, sequence.cols);
  for (int r = 0; r < steps; ++r) {
    const double begin = r * span;
    const double end = std::min<double>(begin + span, sequence.rows);
    float* out = result.row(r).data();
    for (int step = static_cast<int>(begin); step < end; ++step) {
      const auto weight = static_cast<float>(
          (std::min<double>(step + 1, end) - std::max<double>(step, begin)) / span);
      const float* in = sequence.row(step).data();
      for (int c = 0; c < sequence.cols; ++c) out[c] += weight * in[c];
    }
  }
  return result;
}

void ColumnMoments::add(MatrixView rows) {
  if (rows.rows == 0) return;
  if (count_ == 0) {
    origin_.assign(rows.row(0).begin(), rows.row(0).end());
    sums_.assign(rows.cols, 0);
    squares_.assign(rows.cols, 0);
  }
  assert(rows.cols == length(origin_));
  count_ += rows.rows;
  for (int r = 0; r < rows.rows; ++r) {
    for (int c = 0; c < rows.cols; ++c) {
      const double offset = rows(r, c) - origin_[c];
      sums_[c] += offset;
      squares_[c] += offset * offset;
    }
  }
}

std::vector<float> ColumnMoments::means() const {
  std::vector<float> result(origin_.size());
  for (int c = 0; c < length(result); ++c) {
    result[c] = static_cast<float>(origin_[c] + sums_[c] / count_);
  }
  return result;
}

std::vector<float> ColumnMoments::variances() const {
  std::vector<float> result(origin_.size());
  for (int c = 0; c < length(result); ++c) {
    result[c] = static_cast<float>(std::max(0.0, squares_[c] / count_ - square(sums_[c] / count_)));
  }
  return result;
}

}  // namespace hymm
