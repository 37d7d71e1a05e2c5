// Hejazi, Kazemi and Ghaemmaghami, "Isolated Persian digit recognition using a hybrid HMM-SVM".
#pragma once

#include <optional>

#include "learners/pairwise_svms.h"
#include "recognizer/members/discrete_stage.h"

namespace hymm {

/// The candidate that wins most of its duels, given PairwiseSvms::margins. Duels without a machine,
/// and ties, go to the earlier candidate.
int duel_winner(MatrixView margins);

/// Discrete HMMs name a few candidates, and equal segments of the input vote among them.
class SegmentSvm final : public Member {
 public:
  struct Ballot {
    std::vector<float> hmm_scores;  ///< per class
    std::vector<int> candidates;    ///< the HMMs' first choice first
    std::vector<int> votes;         ///< per candidate
    float distortion = 0;

    /// Per class: its share of the votes, and less than one vote for its HMM score.
    std::vector<float> decisions() const;
  };

  SegmentSvm(DiscreteStage stage, int candidates, int context, std::vector<PairwiseSvms> segments);
  SegmentSvm(const Record& record, int classes);
  Record save() const override;

  Ballot poll(const Pattern& pattern) const;
  std::vector<float> score(const Pattern& pattern, std::span<const int> candidates) const override;
  std::optional<StatePath> align(const Pattern& pattern, int label) const override {
    return stage_.align(pattern, label);
  }

 private:
  DiscreteStage stage_;
  int candidates_;
  int context_;
  std::vector<PairwiseSvms> segments_;  // none with one candidate, which needs no vote
};

std::shared_ptr<const SegmentSvm> train_segment_svm(const TrainingSet& set,
                                                    const DiscreteStageOptions& stage_options,
                                                    const SegmentSvmOptions& options, Random random,
                                                    Job& job);

}  // namespace hymm
