// What the networks of a committee have in common.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/job.h"
#include "core/random.h"
#include "core/record.h"

namespace hymm {

/// Examples for a classifier. Inputs should be standardised.
struct LabelledRows {
  /// The label of an example of no class: all its targets are 0.
  static constexpr int kNone = -1;

  Matrix inputs;
  std::vector<int> labels;
  std::vector<float> weights;  ///< how much each example's error counts; about 1 on average
  int classes = 0;

  /// With weights that make every class count alike.
  static LabelledRows balanced(Matrix inputs, std::vector<int> labels, int classes);

  int size() const { return inputs.rows(); }
  /// A row per example: 1 for its class, 0 for the others.
  Matrix targets() const;
  LabelledRows subset(std::span<const int> rows) const;
};

struct Partition {
  std::vector<int> kept;
  std::vector<int> set_aside;
};

/// Sets aside `share` of each label's examples at random, rounding down; never its last one.
Partition set_aside(std::span<const int> labels, double share, Random random);

class Classifier {
 public:
  virtual ~Classifier() = default;

  /// For each row of inputs, an output per class: near 1 for its own, near 0 for the others.
  virtual Matrix outputs(MatrixView inputs) const = 0;
  virtual Record save() const = 0;
};

using ClassifierPointer = std::shared_ptr<const Classifier>;

ClassifierPointer load_classifier(const Record& record, int inputs, int classes);

}  // namespace hymm
