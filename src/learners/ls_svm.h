// The least-squares support vector machine (Suykens and Vandewalle, 1999), with any number of
// outputs over one kernel matrix.
#pragma once

#include <span>
#include <vector>

#include "core/job.h"
#include "core/record.h"
#include "learners/kernel_basis.h"

namespace hymm {

struct LsSvmOptions {
  KernelOptions kernel;
  /// 1 / gamma in the paper: what is added to the kernel matrix's diagonal.
  float ridge = 0.01F;
  /// Without a bias, Gaussian and exponential machines answer 0 far from every example.
  bool bias = true;
  /// Up to this many examples the solution is exact. Beyond, it is the best one that so many
  /// examples span, and time grows linearly with the data.
  int basis_size = 2000;
};

struct LsSvmData {
  MatrixView inputs;   ///< a row per example
  MatrixView targets;  ///< a row per example, a column per output
  /// How much each example's error counts, above 0; or empty for 1.
  std::span<const float> weights = {};
  /// Each example's fold, below `fold_count`; a negative one is never held out. May be empty.
  std::span<const int> folds = {};
  int fold_count = 0;
  /// The examples that form the basis if not all fit; or empty for evenly spaced ones.
  std::span<const int> basis = {};
};

class LsSvm {
 public:
  /// `weights` has a row per column of the basis's expansion, and then one of biases.
  LsSvm(KernelBasis basis, MatrixView weights);
  explicit LsSvm(const Record& record);
  Record save() const;

  int inputs() const { return basis_.inputs(); }
  int outputs() const { return weights_.rows(); }
  /// A row of outputs for each row of inputs.
  Matrix predict(MatrixView inputs) const;
  /// Some of the outputs for one input.
  std::vector<float> predict(std::span<const float> input, std::span<const int> wanted) const;

 private:
  KernelBasis basis_;
  Matrix weights_;  // a row per output
  std::vector<float> biases_;
};

struct LsSvmFit {
  LsSvm machine;
  /// For each fold, the machine that never saw it, with a ridge in proportion to the examples left.
  /// These reuse the kernel values of the whole fit, and cost one more solve each.
  std::vector<LsSvm> without_fold;
};

LsSvmFit fit_ls_svm(const LsSvmData& data, const LsSvmOptions& options, Job& job);

/// The exact machine over a given kernel matrix, for machines that share one basis: a row of
/// weights per example, and then one of biases.
Matrix solve_ls_svm(Matrix kernel, MatrixView targets, float ridge, Job& job);

}  // namespace hymm
