#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/job.h"
#include "core/random.h"
#include "core/record.h"
#include "frontend/pattern.h"
#include "recognizer/training_set.h"

namespace hymm {

/// How an HMM's states divide a pattern, for pictures.
struct StatePath {
  Matrix frames;            ///< what the HMM read
  std::vector<int> states;  ///< one per frame; -1 is the background
};

/// One opinion in a recognizer: a view of the pattern and something learnt over it.
class Member {
 public:
  virtual ~Member() = default;

  /// A finite score for each of `candidates`; higher is more likely. Scores are absolute where
  /// they can be: the best one is lower for an input of no class than for a familiar one.
  virtual std::vector<float> score(const Pattern& pattern,
                                   std::span<const int> candidates) const = 0;
  virtual std::optional<StatePath> align(const Pattern& /*pattern*/, int /*label*/) const {
    return std::nullopt;
  }
  virtual Record save() const = 0;
};

using MemberPointer = std::shared_ptr<const Member>;

MemberPointer load_member(const Record& record, int classes);

struct TrainedMember {
  MemberPointer member;
  /// For each probe, the score of every class by a form of the member that never saw the probe's
  /// fold. Empty for probes that it could not afford to hold out; fold 0 is always held out.
  std::vector<std::vector<float>> probe_scores;
};

using MemberTrainer = std::function<TrainedMember(const TrainingSet&, Random, Job&)>;

/// TrainedMember::probe_scores, from the members that never saw each of the first folds.
std::vector<std::vector<float>> score_probes(const TrainingSet& set,
                                             std::span<const MemberPointer> without_fold, Job& job);

/// For learners with no cheaper way to hold out: fits once without fold 0, and once on everything.
MemberTrainer with_refit(std::function<MemberPointer(const TrainingSet&, Random, Job&)> fit);

}  // namespace hymm
