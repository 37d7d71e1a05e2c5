#include "frontend/standardizer.h"

#include "kernels/elementwise.h"

namespace hymm {

Standardizer::Standardizer(const ColumnMoments& moments)
    : means_(moments.means()), scales_(moments.variances()) {
  for (int c = 0; c < length(scales_); ++c) {
    const float deviation = std::sqrt(scales_[c]);
    const bool constant = deviation <= 1e-6F * std::abs(means_[c]);  // but for rounding
    scales_[c] = constant ? 0 : 1 / deviation;
  }
}

Standardizer Standardizer::with_one_scale(const ColumnMoments& moments) {
  Standardizer standardizer(moments);
  const double variance = mean(moments.variances());
  std::ranges::fill(standardizer.scales_, variance > 0 ? 1 / std::sqrt(variance) : 0);
  return standardizer;
}

Standardizer::Standardizer(const Record& record, int width)
    : means_(record.floats("means", width)), scales_(record.floats("scales", width)) {}

Record Standardizer::save() const {
  Record record;
  record.set("means", means_).set("scales", scales_);
  return record;
}

void Standardizer::apply(MutableMatrixView rows) const {
  kernels::standardize_rows(rows, means_, scales_);
}

}  // namespace hymm
