// The nearest examples under dynamic time warping.
#pragma once

#include "frontend/series/frame_view.h"
#include "recognizer/member.h"

namespace hymm {

struct TemplateMemberOptions {
  FrameView view;
  float band_share = 0.2F;  ///< of the steps: how far warping may stray from an even pace
  float detour = 0.15F;     ///< the cost of each move off the diagonal, for each column
  /// What a score loses for each unit of the logarithm by which the input lasts longer than the
  /// class's examples. Practice makes a signer faster, while a forger draws slowly.
  float slowness_cost = 0;
  /// By what share later inputs lie farther from the examples than those do from each other, being
  /// mostly of one sitting. Held-out scores are lowered by it, and so are thresholds.
  float later_drift = 0;
};

/// A class keeps up to 16 examples, and scores minus the logarithm of a soft minimum of their
/// distances. That is absolute, so one class is enough. All probes are scored.
MemberTrainer template_member(TemplateMemberOptions options);

MemberPointer load_template_member(const Record& record, int classes);

}  // namespace hymm
