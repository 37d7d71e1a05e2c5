// Small numeric helpers that are never hot enough for a kernel.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <iterator>
#include <numeric>
#include <span>
#include <vector>

#include "hymm/matrix.h"

namespace hymm {

template <class Container>
int length(const Container& items) {
  return static_cast<int>(std::size(items));
}

template <class T>
constexpr T square(T x) {
  return x * x;
}

constexpr int divide_up(int count, int step) { return (count + step - 1) / step; }
inline int nearest_int(double x) { return static_cast<int>(std::lround(x)); }
inline float power_ratio(double decibels) {
  return static_cast<float>(std::pow(10, decibels / 10));
}
inline double sigmoid(double x) { return 1 / (1 + std::exp(-x)); }

/// The first of the largest.
template <class Container>
int argmax(const Container& items) {
  return static_cast<int>(std::max_element(items.begin(), items.end()) - items.begin());
}

template <class Container>
double mean(const Container& items) {
  return std::accumulate(items.begin(), items.end(), 0.0) / std::max(1, length(items));
}

/// The item that `share` of the others lie below.
template <class T>
T quantile(std::vector<T> items, double share) {
  assert(!items.empty());
  const auto at = items.begin() + nearest_int(share * (length(items) - 1));
  std::nth_element(items.begin(), at, items.end());
  return *at;
}

/// 0, 1, ..., count - 1.
std::vector<int> indices(int count);
/// The indices of the `count` largest scores, the largest first; ties go to the lower index.
std::vector<int> top_indices(std::span<const float> scores, int count);

inline MatrixView as_row(std::span<const float> values) {
  return {values.data(), 1, length(values), std::ssize(values)};
}

Matrix transpose(MatrixView matrix);
Matrix select_rows(MatrixView matrix, std::span<const int> rows);
Matrix stack_rows(std::span<const Matrix> parts);
void copy(MatrixView from, MutableMatrixView to);
bool all_finite(std::span<const float> values);

/// Row i is the sequence at the fractional step `positions[i]`, linearly interpolated.
Matrix sample_rows(MatrixView sequence, std::span<const float> positions);
/// The sequence stretched or squeezed to `steps` rows; squeezing averages.
Matrix resize_rows(MatrixView sequence, int steps);

/// The mean and variance of each column over all the rows it is shown.
class ColumnMoments {
 public:
  void add(MatrixView rows);
  double count() const { return count_; }
  std::vector<float> means() const;
  std::vector<float> variances() const;

 private:
  double count_ = 0;
  std::vector<double> origin_;  // the first row: sums about it keep their digits near 1e9
  std::vector<double> sums_;
  std::vector<double> squares_;
};

}  // namespace hymm
