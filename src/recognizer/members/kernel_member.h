// An LS-SVM over one row of pooled features, trained on the examples and varied copies of them.
#pragma once

#include "learners/ls_svm.h"
#include "recognizer/member.h"

namespace hymm {

struct KernelMemberOptions {
  ViewPointer view;            ///< gives one row
  AugmenterPointer augmenter;  ///< or null
  /// Varied copies fill each class up to an equal share of `rows`, but no example gets more than
  /// `most_copies`. The examples themselves are always used.
  int rows = 10'000;
  int most_copies = 20;
  /// Whether to give every feature the same variance.
  bool standardize = false;
  /// How many principal components the kernel sees; 0 for the features as they are.
  int components = 0;
  KernelOptions kernel = {};
  float ridge = 0.01F;
  /// As in LsSvmOptions. It grows if there are too many classes for it.
  int basis_size = 2000;
};

/// A class scores about 1 on its own examples and 0 on others. With a Gaussian or exponential
/// kernel every score falls to 0 far from the data, so one class is enough. All probes are scored.
MemberTrainer kernel_member(KernelMemberOptions options);

MemberPointer load_kernel_member(const Record& record, int classes);

}  // namespace hymm
