// Hejazi's segments, placed by an HMM: for each class, an LS-SVM on the mean frame of each state
// along that class's best path, trained against the class's nearest rivals.
#pragma once

#include "learners/ls_svm.h"
#include "recognizer/members/hmm_member.h"

namespace hymm {

struct AlignedSvmOptions {
  HmmMemberOptions aligner;
  AugmenterPointer augmenter;
  int features = 26;  ///< how many of the aligner's columns are averaged
  /// Each machine learns from this many examples and varied copies of its class,
  int own_rows = 150;
  /// and from so many times that of others.
  int rival_ratio = 2;
  LsSvmOptions machine = {};
};

/// A class scores about 1 on its own examples and 0 on its rivals'.
MemberTrainer aligned_svm_member(AlignedSvmOptions options);
MemberPointer load_aligned_svm_member(const Record& record, int classes);

}  // namespace hymm
