#pragma once

#include <span>
#include <vector>

#include "core/job.h"
#include "hmm/discrete.h"

namespace hymm {

/// A discrete HMM per class, all of one shape. Scores are log-likelihoods per step, less those of
/// a model that ignores both class and order, so inputs of any length and content compare.
class DiscreteBank {
 public:
  /// `sequences[c]` are the examples of class c. `options.states` must be set.
  DiscreteBank(std::span<const std::vector<Symbols>> sequences, const Codebook& codebook,
               const HmmOptions& options, Job& job);
  DiscreteBank(const Record& record, int classes, int symbols);
  Record save() const;

  int classes() const { return static_cast<int>(models_.size()); }
  int states() const { return models_.front().topology.states(); }

  std::vector<float> scores(const Symbols& sequence) const;
  /// The same scores. `by_state`, classes by states, gets each state's part in its best path's.
  std::vector<float> scores(const Symbols& sequence, MutableMatrixView by_state) const;
  /// One state per step.
  std::vector<int> align(const Symbols& sequence, int label) const;

 private:
  double background_score(const Symbols& sequence) const;

  std::vector<DiscreteHmm> models_;
  std::vector<float> background_;  // ln P(symbol)
  HmmOptions::Scoring scoring_;
};

}  // namespace hymm
