// The hybrid HMM: a frame network's state posteriors serve as the emissions (Bourlard and Morgan).
#pragma once

#include "learners/frame_trainer.h"
#include "recognizer/members/hmm_member.h"

namespace hymm {

struct NetworkMemberOptions {
  ViewPointer view;            ///< with a row for each row of the pattern
  AugmenterPointer augmenter;  ///< whose variants give their source rows; -1 is background
  /// Makes inputs of no class from examples, so that the network learns to doubt; or null.
  AugmenterPointer spoiler = nullptr;
  float spoilt_share = 0;
  /// The Gaussian HMMs whose best paths are the network's targets. Their view has a row for each
  /// row of the pattern. With no view, the targets are `aligner.plan.hmm.states` equal parts.
  HmmMemberOptions aligner;
  NetworkShape shape = {};
  FrameTraining training = {};
  bool standardize = true;
};

/// A class scores the log-posterior of its best path, per frame that is not background. That is
/// near 0 for a clear example, and falls as the network is forced through states that it doubts.
class NetworkMember : public Member {
 public:
  struct Layout {
    int classes;
    int states;       ///< of each class; output c * states + s is state s of class c
    bool background;  ///< if so, it is the last output

    int outputs() const { return classes * states + (background ? 1 : 0); }
  };

  NetworkMember(ViewPointer view, Standardizer standardizer, FrameNetwork network, Layout layout,
                Topology topology);

  std::vector<float> score(const Pattern& pattern, std::span<const int> candidates) const override;
  std::optional<StatePath> align(const Pattern& pattern, int label) const override;
  Record save() const override;

  const Layout& layout() const { return layout_; }
  /// Rows of the pattern for each row of posteriors.
  int stride() const { return network_.stride(); }
  /// The one topology of all classes, with its backgrounds if it has them.
  const Topology& topology() const { return topology_; }
  /// A row for each `stride` frames, and no fewer than the shortest path.
  Matrix log_posteriors(const Pattern& pattern) const;

 private:
  Matrix emissions_of(int label, const Matrix& log_posteriors) const;

  ViewPointer view_;
  Standardizer standardizer_;
  FrameNetwork network_;
  Layout layout_;
  Topology topology_;
};

/// Holds out fold 0 for the first part of training, and goes on from those weights with all.
MemberTrainer network_member(NetworkMemberOptions options);
MemberPointer load_network_member(const Record& record, int classes);

}  // namespace hymm
