#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/job.h"
#include "learners/kernel_basis.h"

namespace hymm {

/// Two classes, the lower first.
using ClassPair = std::pair<int, int>;

/// Binary LS-SVMs for chosen pairs of classes. They share one kernel basis, so an example is
/// stored once and an input expanded once, however many machines ask.
class PairwiseSvms {
 public:
  /// `examples[c]` has a row per example of class c. `pairs` are sorted and distinct.
  PairwiseSvms(std::span<const Matrix> examples, std::vector<ClassPair> pairs,
               const KernelOptions& kernel, float ridge, Job& job);
  PairwiseSvms(const Record& record, int inputs, int classes);
  Record save() const;

  /// (i, j): above 0 if `input` is more like `classes[i]` than `classes[j]`, by their machine;
  /// 0 if they have none.
  Matrix margins(std::span<const float> input, std::span<const int> classes) const;

 private:
  int size_of(int label) const { return first_example_[label + 1] - first_example_[label]; }
  void locate_weights();
  std::vector<Matrix> kernel_matrices(std::span<const Matrix> examples) const;

  KernelBasis basis_;
  std::vector<int> first_example_;  // per class, and then their number
  std::vector<ClassPair> pairs_;
  std::vector<std::size_t> first_weight_;  // per pair, and then their number
  std::vector<float> weights_;             // per pair: its first class's, its second's, the bias
};

}  // namespace hymm
