#include "hmm/gaussian_mixtures.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "core/limits.h"
#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/mixture.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

GaussianMixtures checked_mixtures(const Record& record, int states, int dimensions) {
  const Matrix& weights = record.matrix("weights", states);
  check_loaded(weights.cols() <= limits::kMixtures, "fewer Gaussians");
  const Matrix& means = record.matrix("means", states * weights.cols(), dimensions);
  const Matrix& variances = record.matrix("variances", means.rows(), dimensions);
  check_loaded(std::ranges::all_of(variances.values(), [](float v) { return v > 1e-12F; }),
               "positive variances");
  return {weights, means, variances};
}

}  // namespace

GaussianMixtures::GaussianMixtures(int states, int dimensions)
    : GaussianMixtures(Matrix(states, 1, 1), Matrix(states, dimensions),
                       Matrix(states, dimensions, 1)) {}

GaussianMixtures::GaussianMixtures(const Record& record, int states, int dimensions)
    : GaussianMixtures(checked_mixtures(record, states, dimensions)) {}

GaussianMixtures::GaussianMixtures(Matrix weights, Matrix means, Matrix variances)
    : weights_(std::move(weights)),
      means_(std::move(means)),
      variances_(std::move(variances)),
      coefficients_(2 * dimensions() + 1, mixtures() * kernels::padded(states())) {
  const int width = dimensions();
  Matrix log_variances = variances_;
  kernels::log_in_place(log_variances.values());
  for (int s = 0; s < states(); ++s) {
    for (int m = 0; m < mixtures(); ++m) {
      const int gaussian = s * mixtures() + m;
      const int col = column(s, m);
      double constant =
          width * std::log(2 * std::numbers::pi) + kernels::sum(log_variances.row(gaussian));
      for (int d = 0; d < width; ++d) {
        const float precision = 1 / variances_(gaussian, d);
        coefficients_(d, col) = means_(gaussian, d) * precision;
        coefficients_(width + d, col) = -0.5F * precision;
        constant += square(means_(gaussian, d)) * precision;
      }
      coefficients_(2 * width, col) =
          static_cast<float>(std::log(std::max(weights_(s, m), 1e-37F)) - 0.5 * constant);
    }
  }
}

Record GaussianMixtures::save() const {
  Record record;
  record.set("weights", weights_).set("means", means_).set("variances", variances_);
  return record;
}

int GaussianMixtures::column(int state, int component) const {
  return component * kernels::padded(states()) + state;
}

GaussianMixtures::Evaluation GaussianMixtures::evaluate(MatrixView squared) const {
  Matrix components = kernels::product(squared, coefficients_);
  if (mixtures() == 1) return {{}, std::move(components)};
  Matrix totals = Matrix::uninitialized(squared.rows, kernels::padded(states()));
  kernels::log_sum_components(components, totals);
  return {std::move(components), std::move(totals)};
}

void GaussianMixtures::accumulate(MatrixView squared, Evaluation evaluation, MatrixView occupancy,
                                  Statistics& statistics) const {
  if (mixtures() > 1) {
    kernels::to_responsibilities(evaluation.components, evaluation.states, occupancy);
    occupancy = evaluation.components;
  }
  kernels::multiply_add(kernels::transposed(squared), occupancy, statistics);
}

GaussianMixtures GaussianMixtures::reestimated(const Statistics& statistics,
                                               const GaussianPriors& priors) const {
  constexpr float kNoFrames = 1e-4F;
  const int width = dimensions();
  const Matrix by_gaussian = transpose(statistics);
  Matrix weights = weights_;
  Matrix means = means_;
  Matrix variances = variances_;
  for (int s = 0; s < states(); ++s) {
    std::vector<float> state(by_gaussian.cols());
    for (int m = 0; m < mixtures(); ++m)
      kernels::add_scaled(by_gaussian.row(column(s, m)), 1, state);
    const float state_frames = state.back();
    if (state_frames < kNoFrames) continue;

    for (int m = 0; m < mixtures(); ++m) {
      const std::span<const float> sums = by_gaussian.row(column(s, m));
      const float frames = sums.back();
      weights(s, m) =
          (frames + priors.weight_frames) / (state_frames + mixtures() * priors.weight_frames);
      if (frames + std::min(priors.mean_frames, priors.variance_frames) < kNoFrames) continue;
      const int gaussian = s * mixtures() + m;
      for (int d = 0; d < width; ++d) {
        const float mean = (sums[d] + priors.mean_frames * state[d] / state_frames) /
                           (frames + priors.mean_frames);
        const float scatter = sums[width + d] - 2 * mean * sums[d] + frames * mean * mean;
        const float variance = (scatter + priors.variance_frames * priors.variance) /
                               (frames + priors.variance_frames);
        means(gaussian, d) = mean;
        variances(gaussian, d) = std::max(variance, priors.variance_floor);
      }
    }
  }
  return {std::move(weights), std::move(means), std::move(variances)};
}

GaussianMixtures GaussianMixtures::split(int wanted) const {
  constexpr float kOffset = 0.2F;  // in standard deviations, as in HTK
  Matrix weights(states(), wanted);
  Matrix means(states() * wanted, dimensions());
  Matrix variances(states() * wanted, dimensions());
  for (int s = 0; s < states(); ++s) {
    const int first = s * wanted;
    std::ranges::copy(weights_.row(s), weights.row(s).begin());
    copy(means_.view().row_range(s * mixtures(), mixtures()),
         means.view().row_range(first, mixtures()));
    copy(variances_.view().row_range(s * mixtures(), mixtures()),
         variances.view().row_range(first, mixtures()));
    for (int added = mixtures(); added < wanted; ++added) {
      const int heaviest = argmax(weights.row(s));
      weights(s, added) = weights(s, heaviest) /= 2;
      for (int d = 0; d < dimensions(); ++d) {
        const float variance = variances(first + added, d) = variances(first + heaviest, d);
        // Another direction for each split, so that components do not line up.
        const float sign = std::popcount(static_cast<unsigned>(d & (added - 1))) % 2 == 0 ? 1 : -1;
        const float offset = sign * kOffset * std::sqrt(variance);
        means(first + added, d) = means(first + heaviest, d) + offset;
        means(first + heaviest, d) -= offset;
      }
    }
  }
  return {std::move(weights), std::move(means), std::move(variances)};
}

}  // namespace hymm
