// The distance to each class's mean. It tells classes apart poorly, but unlike a discriminative
// member it needs no rivals to say how unusual an input is.
#pragma once

#include "recognizer/member.h"

namespace hymm {

struct MeanMemberOptions {
  std::vector<ViewPointer> views;  ///< each gives one row
  AugmenterPointer augmenter;
  int copies = 0;  ///< of each example, which smooth the mean
};

/// A class scores minus the logarithm of the squared distance to its mean, summed over the views.
/// All probes are scored.
MemberTrainer mean_member(MeanMemberOptions options);

MemberPointer load_mean_member(const Record& record, int classes);

}  // namespace hymm
