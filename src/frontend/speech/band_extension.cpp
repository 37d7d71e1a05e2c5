#include "frontend/speech/band_extension.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/k_means.h"
#include "kernels/multiply.h"

namespace hymm {

BandExtension::BandExtension(std::span<const Pattern> training) {
  constexpr int kSampledFrames = 2000;
  constexpr int kTypicalFrames = 96;
  Random random(0);
  Matrix sample(kSampledFrames, training.front().values.cols());
  for (int i = 0; i < sample.rows(); ++i) {
    const Matrix& word = training[random.below(length(training))].values;
    std::ranges::copy(word.row(random.below(word.rows())), sample.row(i).begin());
  }
  kernels::log_in_place(sample.values(), floor_);
  typical_ = kernels::k_means(sample, kTypicalFrames, random);
}

BandExtension::BandExtension(const Record& record, int bands)
    : floor_(static_cast<float>(record.number("floor", 1e-12, 1))),
      softness_(static_cast<float>(record.number("softness", 1e-3, 1e3))),
      typical_(record.matrix("typical", Record::kAny, bands)) {}

Record BandExtension::save() const {
  Record record;
  record.set("floor", floor_).set("softness", softness_).set("typical", typical_);
  return record;
}

void BandExtension::fill(Matrix& powers, int known) const {
  const int missing = powers.cols() - known;
  const MatrixView typical_known = typical_.view().col_range(0, known);
  Matrix logs(powers.view().col_range(0, known));
  kernels::log_in_place(logs.values(), floor_);

  // -|x - c|^2 is 2 x.c - |c|^2 and a term that the softmax drops.
  std::vector<float> norms(typical_.rows());
  for (int c = 0; c < typical_.rows(); ++c)
    norms[c] = kernels::dot(typical_known.row(c), typical_known.row(c)) / 2;
  Matrix weights = kernels::product(logs, kernels::transposed(typical_known));
  kernels::standardize_rows(weights, norms,
                            std::vector<float>(norms.size(), 2 / (softness_ * known)));
  for (int t = 0; t < weights.rows(); ++t) kernels::softmax_in_place(weights.row(t));

  Matrix guesses = kernels::product(weights, typical_.view().col_range(known, missing));
  kernels::exp_in_place(guesses.values());
  copy(guesses, powers.view().col_range(known, missing));
}

}  // namespace hymm
