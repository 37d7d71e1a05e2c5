#pragma once

#include <array>

#include "learners/classifier.h"

namespace hymm {

/// Ivakhnenko's group method of data handling, with one output. A unit is a quadratic in two
/// outputs of the layer below, fitted by least squares. Units are judged on examples that they were
/// not fitted to, the best survive, and layers are added while the best of them improves.
class Gmdh final : public Classifier {
 public:
  struct Unit {
    int left = 0;
    int right = 0;
    std::array<float, 6> coefficients{};  ///< of 1, a, b, ab, a^2 and b^2
  };
  using Layer = std::vector<Unit>;

  /// `examples` has one class.
  Gmdh(const LabelledRows& examples, Random random, Job& job);
  Gmdh(const Record& record, int inputs);
  Record save() const override;

  Matrix outputs(MatrixView inputs) const override;

 private:
  std::vector<Layer> layers_;  // the first unit of the last one answers
};

}  // namespace hymm
