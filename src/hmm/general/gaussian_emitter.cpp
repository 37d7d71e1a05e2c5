#include <cmath>
#include <numbers>

#include "core/fail.h"
#include "core/numeric.h"
#include "hmm/general/emitter.h"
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
    columns_ = {Matrix(width_, cols), Matrix(width_, cols), Matrix(1, cols, kernels::kImpossible)};
    for (int g = 0; g < states_ * mixtures_; ++g) fill_column(gaussians, g);
  }

  Matrix scores(int first, int count) const override {
    Matrix components = kernels::log_densities(columns_, frames(first, count));
    return mixtures_ == 1 ? std::move(components) : state_scores(components);
  }

  double offset() const override { return offset_; }

  std::size_t statistics_size() const override {
    return static_cast<std::size_t>(2 * width_ + 1) * columns_.means.cols();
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
    auto& gaussians = std::get<Gaussians>(model.emissions);
    std::vector<double> counts;
    for (int g = 0; g < states_ * mixtures_; ++g) {
      counts.push_back(moment(statistics, 2 * width_, g));
    }
    if (options.weights)
      reestimate_rows(counts, options.weight_count, mixtures_, gaussians.weights);
    for (int d = 0; d < width_; ++d) {
      reestimate_dimension(statistics, counts, d, options, spread[d], gaussians);
    }
    if (!options.variances || !options.spherical) return;
    for (int g = 0; g < length(counts); ++g) {
      const auto variances = std::span(gaussians.variances).subspan(index(g, 0), width_);
      std::ranges::fill(variances, mean(variances));
    }
  }

 private:
  std::size_t index(int gaussian, int d) const {
    return static_cast<std::size_t>(gaussian) * width_ + d;
  }

  int column(int gaussian) const {
    return gaussian % mixtures_ * kernels::padded(states_) + gaussian / mixtures_;
  }

  double moment(std::span<const double> statistics, std::size_t row, int gaussian) const {
    return statistics[row * columns_.means.cols() + column(gaussian)];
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
    for (int d = 0; d < width_; ++d) {
      const double mean = (gaussians.means[index(g, d)] - origins_[d]) * scales_[d];
      const double sharpness = 1 / (std::sqrt(gaussians.variances[index(g, d)]) * scales_[d]);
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

  void reestimate_dimension(std::span<const double> statistics, std::span<const double> counts,
                            int d, const FitOptions& options, double spread,
                            Gaussians& gaussians) const {
    constexpr double kNoFrames = 1e-6;
    constexpr double kRounding = 1e-6;  // of a sum of floats
    std::vector<double> scatters(counts.size());
    for (int g = 0; g < length(counts); ++g) {
      if (counts[g] < kNoFrames) continue;
      const double shift = options.means ? moment(statistics, d, g) / counts[g] : 0;
      const double squares = moment(statistics, width_ + d, g);
      scatters[g] =
          std::max(squares - counts[g] * square(shift), kRounding * squares) / square(scales_[d]);
      if (options.means) {
        gaussians.means[index(g, d)] =
            origins_[d] + (columns_.means(d, column(g)) + shift) / scales_[d];
      }
    }
    const double pooled = mean(scatters) / mean(counts);
    for (int g = 0; options.variances && g < length(counts); ++g) {
      if (counts[g] < kNoFrames) continue;
      const double variance =
          (scatters[g] + options.variance_frames * pooled) / (counts[g] + options.variance_frames);
      gaussians.variances[index(g, d)] =
          std::max(variance, std::max(options.variance_floor, 1e-20) * spread);
    }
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
