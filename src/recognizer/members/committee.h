// Ferrer, Alonso, Travieso and Figueiras-Vidal, "Improving generalization ability of HMM/NNs based
// classifiers".
#pragma once

#include <optional>

#include "learners/classifier.h"
#include "recognizer/members/combiner.h"
#include "recognizer/members/discrete_stage.h"

namespace hymm {

/// What the networks read of a sequence. The first values are the HMMs' scores, one per class.
std::vector<float> network_inputs(const DiscreteBank& hmms, const Symbols& sequence,
                                  bool per_state);

/// Networks read the scores of discrete HMMs, and a combiner joins their outputs.
class Committee final : public Member {
 public:
  struct Seats {
    bool hmm = true;  ///< whether the HMMs' own scores have a seat
    std::vector<ClassifierPointer> networks;
    std::optional<Standardizer> standardizer;  ///< set if there are networks
    bool per_state = false;
    RankRange ranks;

    int count() const { return static_cast<int>(networks.size()) + (hmm ? 1 : 0); }
  };

  struct Hearing {
    std::vector<float> hmm_scores;
    float distortion = 0;
    Matrix outputs;                ///< in [0, 1]; a row per seat, that of the HMMs first
    std::vector<float> decisions;  ///< per class, in [0, 1]
  };

  Committee(DiscreteStage stage, Seats seats);
  Committee(const Record& record, int classes);
  Record save() const override;

  Hearing hear(const Pattern& pattern) const;
  std::vector<float> score(const Pattern& pattern, std::span<const int> candidates) const override;
  std::optional<StatePath> align(const Pattern& pattern, int label) const override {
    return stage_.align(pattern, label);
  }

 private:
  DiscreteStage stage_;
  Seats seats_;
};

/// `options` must name its members and sizes; recipes/papers.h fills in those of the paper.
std::shared_ptr<const Committee> train_committee(const TrainingSet& set,
                                                 const DiscreteStageOptions& stage,
                                                 const CommitteeOptions& options, Random random,
                                                 Job& job);

}  // namespace hymm
