// One Gaussian-mixture HMM per class.
#pragma once

#include "frontend/standardizer.h"
#include "hmm/bank.h"
#include "recognizer/member.h"

namespace hymm {

struct HmmMemberOptions {
  ViewPointer view;
  BankPlan plan = {};
  AugmenterPointer augmenter = nullptr;
  /// Varied copies fill a class up to this many sequences, with at most `most_copies` of each.
  int sequences_per_class = 0;
  int most_copies = 4;
  /// Larger classes are thinned evenly to this many examples; 0 keeps all.
  int most_per_class = 0;
};

/// A class scores the log-likelihood per frame of its HMM, less that of an ergodic HMM of all
/// classes' frames. What is left says how well the order and the sounds or shapes fit this class,
/// whatever the voice, hand or noise.
class HmmMember : public Member {
 public:
  struct Shared {
    ViewPointer view;
    Standardizer standardizer;
    GaussianHmm reference;
    HmmOptions::Scoring scoring;
    bool background;
  };

  HmmMember(Shared shared, Bank bank);

  std::vector<float> score(const Pattern& pattern, std::span<const int> candidates) const override;
  std::optional<StatePath> align(const Pattern& pattern, int label) const override;
  Record save() const override;

  const Bank& bank() const { return bank_; }
  /// Whether the first and last state of every HMM are one shared background.
  bool has_background() const { return shared_.background; }
  /// The states of a class, backgrounds aside.
  int states() const { return bank_.front().topology.states() - (has_background() ? 2 : 0); }
  /// What the HMMs read: the view, standardised and no shorter than their shortest path.
  Matrix frames_of(const Pattern& pattern) const;

 private:
  Shared shared_;
  Bank bank_;
  int shortest_path_ = 1;
};

struct FittedHmms {
  std::shared_ptr<const HmmMember> member;
  std::vector<MemberPointer> without_fold;
};

FittedHmms fit_hmms(const HmmMemberOptions& options, const TrainingSet& set, Random random,
                    Job& job);

MemberTrainer hmm_member(HmmMemberOptions options);
std::shared_ptr<const HmmMember> load_hmm_member(const Record& record, int classes);

}  // namespace hymm
