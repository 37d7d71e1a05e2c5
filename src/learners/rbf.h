#pragma once

#include "learners/classifier.h"

namespace hymm {

/// A linear layer over Gaussians exp(-sum_j (x_j - mu_kj)^2 / 2 sigma_kj^2). Centres come from
/// k-means within each class, spreads from their cells, and the layer from least squares.
class RbfNetwork final : public Classifier {
 public:
  /// It has fewer Gaussians than `basis_functions` if there are fewer distinct examples.
  RbfNetwork(const LabelledRows& examples, int basis_functions, Random random, Job& job);
  RbfNetwork(const Record& record, int inputs, int classes);
  Record save() const override;

  Matrix outputs(MatrixView inputs) const override;

 private:
  /// A column per Gaussian, and one of ones.
  Matrix activations(MatrixView inputs) const;
  void expand_exponents();

  Matrix centres_;  // a row per Gaussian, like spreads_
  Matrix spreads_;  // sigma^2
  Matrix weights_;
  Matrix exponents_;  // turns (x, x^2, 1) into the exponent of each Gaussian
};

}  // namespace hymm
