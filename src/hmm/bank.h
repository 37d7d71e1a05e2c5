// Training one Gaussian-mixture HMM per class.
#pragma once

#include <span>
#include <vector>

#include "core/job.h"
#include "hmm/gaussian_hmm.h"

namespace hymm {

struct BankPlan {
  /// Sizes of 0 follow from the data. `iterations` counts those at each number of mixtures.
  HmmOptions hmm;
  HmmPriors priors;
  /// Whether one shared state may open and close every sequence. It starts from the ends where
  /// the first feature, which must then be loudness, is low.
  bool background = false;
};

struct LabelledSequence {
  Matrix frames;
  int label = 0;
  int fold = -1;  ///< -1: never held out
};

using Bank = std::vector<GaussianHmm>;

struct TrainedBank {
  Bank bank;
  /// For each fold, the bank from the last M-step without that fold's statistics: nearly what
  /// training without it would give, at no cost.
  std::vector<Bank> without_fold;
};

/// The plan with its sizes filled in.
BankPlan sized_to(BankPlan plan, std::span<const LabelledSequence> sequences, int classes);

/// Starts from equal parts, and doubles the mixtures between rounds of re-estimation.
TrainedBank train_bank(std::span<const LabelledSequence> sequences, int classes, int folds,
                       const BankPlan& plan, Job& job);

/// kernels::with_squares of the frames, which are repeated if they are fewer than `shortest`.
Matrix prepare_sequence(const Matrix& frames, int shortest);

}  // namespace hymm
