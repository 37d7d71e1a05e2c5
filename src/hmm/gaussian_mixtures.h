#pragma once

#include "core/record.h"
#include "hymm/matrix.h"

namespace hymm {

/// What keeps estimates sane when a Gaussian has seen few frames. Variances are in the units of
/// the frames, so the defaults suit standardised ones.
struct GaussianPriors {
  float variance_floor = 0.2F;
  float variance = 1;          ///< what a variance shrinks towards
  float variance_frames = 15;  ///< and how many frames that counts for
  float mean_frames = 0.5F;    ///< the same for a component's mean, towards its state's
  float weight_frames = 1;     ///< added to every component's count
};

/// A mixture of diagonal Gaussians for each state of one HMM, evaluated as one matrix product.
class GaussianMixtures {
 public:
  /// Sums of (x, x^2, 1) over the frames, a column per Gaussian. Sums of them are statistics too.
  using Statistics = Matrix;

  struct Evaluation {
    Matrix components;  ///< empty with one Gaussian a state
    Matrix states;      ///< log-likelihoods, a row per frame, padded to whole vectors
  };

  /// One standard normal for each state.
  GaussianMixtures(int states, int dimensions);
  /// `weights` is states by mixtures; the others have the row state * mixtures + component.
  GaussianMixtures(Matrix weights, Matrix means, Matrix variances);
  GaussianMixtures(const Record& record, int states, int dimensions);
  Record save() const;

  int states() const { return weights_.rows(); }
  int mixtures() const { return weights_.cols(); }
  int dimensions() const { return means_.cols(); }
  const Matrix& weights() const { return weights_; }
  const Matrix& means() const { return means_; }
  const Matrix& variances() const { return variances_; }

  /// `squared` is kernels::with_squares of the frames, which all the HMMs of a bank share.
  Evaluation evaluate(MatrixView squared) const;

  Statistics zero_statistics() const { return {coefficients_.rows(), coefficients_.cols()}; }
  void accumulate(MatrixView squared, Evaluation evaluation, MatrixView occupancy,
                  Statistics& statistics) const;
  /// The column of Statistics that belongs to a Gaussian.
  int column(int state, int component) const;

  /// The M-step. A state that saw no frame stays as it is.
  GaussianMixtures reestimated(const Statistics& statistics, const GaussianPriors& priors) const;
  /// Splits the heaviest components until each state has as many as wanted.
  GaussianMixtures split(int wanted) const;

 private:
  Matrix weights_;
  Matrix means_;
  Matrix variances_;
  Matrix coefficients_;  // ln(weight * density) = (x, x^2, 1) . column
};

}  // namespace hymm
