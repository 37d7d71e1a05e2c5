#pragma once

#include <vector>

#include "core/numeric.h"
#include "core/record.h"

namespace hymm {

/// Gives each column a mean of 0 and a variance of 1. A constant column becomes 0.
class Standardizer {
 public:
  explicit Standardizer(const ColumnMoments& moments);
  /// Centres each column, but keeps their proportions: the mean variance becomes 1.
  static Standardizer with_one_scale(const ColumnMoments& moments);
  Standardizer(const Record& record, int width);
  Record save() const;

  void apply(MutableMatrixView rows) const;

 private:
  std::vector<float> means_;
  std::vector<float> scales_;
};

}  // namespace hymm
