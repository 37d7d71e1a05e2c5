// The multilayer perceptron: one hidden layer, sigmoids throughout, trained by Rprop.
#pragma once

#include <array>

#include "learners/classifier.h"

namespace hymm {

struct MlpOptions {
  int hidden_units = 80;
  int epochs = 200;  ///< at most
  /// These examples are not learnt from: the weights that suit them best are kept.
  double validation_share = 0.15;
  /// Leave mastered examples out of the gradient, and look at all again every few epochs.
  bool active_selection = true;
};

/// The hidden and the output layer. Each has a row per input, and then one of biases.
using MlpWeights = std::array<Matrix, 2>;

/// The weighted cross-entropy of the outputs, summed over the examples.
double mlp_loss(const MlpWeights& weights, const LabelledRows& examples, Job& job);
MlpWeights mlp_gradient(const MlpWeights& weights, const LabelledRows& examples, Job& job);

class Mlp final : public Classifier {
 public:
  Mlp(const LabelledRows& examples, const MlpOptions& options, Random random, Job& job);
  Mlp(const Record& record, int inputs, int classes);
  Record save() const override;

  Matrix outputs(MatrixView inputs) const override;

 private:
  MlpWeights weights_;
};

}  // namespace hymm
