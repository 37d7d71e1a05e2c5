#include <cmath>
#include <numbers>

#include "core/fail.h"
#include "core/numeric.h"
#include "hmm/general/emitter.h"
#include "hmm/general/gaussian_update.h"
#include "hmm/general/tables.h"
#include "kernels/gaussians.h"
#include "kernels/mixture.h"
#include "kernels/multiply.h"
#include "kernels/trellis.h"

namespace hymm::hmm {
namespace {

/// Frames become floats only after a change of origin and unit that suits the model: in each
/// dimension, from the mean of the narrowest Gaussian, in deviations of the widest.
class GaussianEmitter final : public Emitter {
 public:
  GaussianEmitter(const Gaussians& gaussians, const Sequences& data)
      : data_(data),
        width_(gaussians.dimensions),
        mixtures_(gaussians.mixtures),
        states_(length(gaussians.weights) / mixtures_) {
    if (data.width != width_) {
      fail("the data has {} columns and the model {}; give a row per step", data.width, width_);
    }
    choose_units(gaussians);
    const int cols = mixtures_ * kernels::padded(states_);
    columns_ = {Matrix(width_, cols), Matrix(width_, cols), Matrix(1, cols, kernels::kImpossible),
                Matrix(gaussians.correlations.empty() ? 0 : kernels::pair_row(width_, 0), cols)};
    for (int g = 0; g < states_ * mixtures_; ++g) fill_column(gaussians, g);
  }

  Matrix scores(int first, int count) const override {
    Matrix components = kernels::log_densities(columns_, frames(first, count));
    return mixtures_ == 1 ? std::move(components) : state_scores(components);
  }

  double offset() const override { return offset_; }

  std::size_t statistics_size() const override {
    return static_cast<std::size_t>(2 * width_ + 1 + columns_.shears.rows()) *
           columns_.means.cols();
  }

  void accumulate(int first, MatrixView posteriors, std::span<double> statistics) const override {
    const Matrix block = frames(first, posteriors.rows);
    Matrix shares;
    if (mixtures_ > 1) {
      shares = kernels::log_densities(columns_, block);
      kernels::to_responsibilities(shares, state_scores(shares), posteriors);
      posteriors = shares;
    }
    const Matrix moments = kernels::centred_moments(columns_, block, posteriors);
    for (std::size_t i = 0; i < statistics.size(); ++i) statistics[i] += moments.data()[i];
  }

  void reestimate(std::span<const double> statistics, const FitOptions& options,
                  std::span<const double> spread, Parameters& model) const override {
    std::vector<GaussianSums> sums(states_ * mixtures_);
    for (int g = 0; g < length(sums); ++g) sums[g] = sums_of(statistics, g);
    update_gaussians(std::move(sums), options, spread, std::get<Gaussians>(model.emissions));
  }

 private:
  std::size_t index(int gaussian, int d) const {
    return static_cast<std::size_t>(gaussian) * width_ + d;
  }

  int column(int gaussian) const {
    return gaussian % mixtures_ * kernels::padded(states_) + gaussian / mixtures_;
  }

  void choose_units(const Gaussians& gaussians) {
    for (int d = 0; d < width_; ++d) {
      const auto variance = [&](int g) { return gaussians.variances[index(g, d)]; };
      const auto [narrowest, widest] =
          std::ranges::minmax(indices(states_ * mixtures_), {}, variance);
      origins_.push_back(gaussians.means[index(narrowest, d)]);
      scales_.push_back(1 / std::sqrt(variance(widest)));
      offset_ += std::log(scales_.back()) - std::log(2 * std::numbers::pi) / 2;
    }
    // Repeated, so that narrow frames convert in long runs of whole vectors.
    for (int i = 0; length(origins_) < kernels::kLanes * width_; ++i) {
      origins_.push_back(origins_[i]);
      scales_.push_back(scales_[i]);
    }
  }

  void fill_column(const Gaussians& gaussians, int g) {
    constexpr double kFar = 1e15;
    double constant = std::log(gaussians.weights[g]);
    std::vector<double> factor;
    if (!columns_.shears.empty()) factor = correlation_factor(gaussians, g);
    for (int d = 0; d < width_; ++d) {
      const double unexplained = factor.empty() ? 1 : factor[index(d, d)];
      for (int j = 0; !factor.empty() && j < d; ++j) {
        columns_.shears(kernels::pair_row(d, j), column(g)) = factor[index(d, j)] / unexplained;
      }
      const double mean = (gaussians.means[index(g, d)] - origins_[d]) * scales_[d];
      const double sharpness =
          1 / (std::sqrt(gaussians.variances[index(g, d)]) * scales_[d] * unexplained);
      columns_.means(d, column(g)) = std::clamp(mean, -kFar, kFar);
      columns_.scales(d, column(g)) = std::min(sharpness / std::numbers::sqrt2, kFar);
      constant += std::log(sharpness);
    }
    columns_.constants(0, column(g)) = std::max<double>(constant, kernels::kImpossible);
  }

  Matrix frames(int first, int count) const {
    Matrix block = Matrix::uninitialized(count, width_);
    const auto convert = [&](auto values) {
      if constexpr (std::is_same_v<decltype(values), std::span<const int>>) {
        fail("the data holds symbols, but the model is for frames; give it floating-point values");
      } else if (!kernels::shift_and_scale(values.subspan(index(first, 0), block.size()), origins_,
                                           scales_, block.data())) {
        fail("steps {} to {} hold a value that is not finite, or 1e15 deviations from the model",
             first, first + count - 1);
      }
    };
    std::visit(convert, data_.values);
    return block;
  }

  Matrix state_scores(const Matrix& components) const {
    Matrix totals = Matrix::uninitialized(components.rows(), kernels::padded(states_));
    kernels::log_sum_components(components, totals);
    return totals;
  }

  /// One column of kernels::centred_moments, in the units of the data.
  GaussianSums sums_of(std::span<const double> statistics, int g) const {
    const auto moment = [&](std::size_t row) {
      return statistics[row * columns_.means.cols() + column(g)];
    };
    GaussianSums sums{moment(2 * width_)};
    for (int i = 0; i < width_; ++i) {
      sums.origin.push_back(origins_[i] + columns_.means(i, column(g)) / scales_[i]);
      sums.firsts.push_back(moment(i) / scales_[i]);
      sums.squares.push_back(moment(width_ + i) / square(scales_[i]));
      for (int j = 0; !columns_.shears.empty() && j < i; ++j) {
        sums.pairs.push_back(moment(2 * width_ + 1 + kernels::pair_row(i, j)) / scales_[i] /
                             scales_[j]);
      }
    }
    return sums;
  }

  Sequences data_;
  int width_;
  int mixtures_;
  int states_;
  std::vector<double> origins_;
  std::vector<double> scales_;
  double offset_ = 0;
  kernels::GaussianColumns columns_;  // the states of the first component, then of the second, ...
};

}  // namespace

std::unique_ptr<const Emitter> make_emitter(const Gaussians& gaussians, const Sequences& data) {
  return std::make_unique<GaussianEmitter>(gaussians, data);
}

}  // namespace hymm::hmm
