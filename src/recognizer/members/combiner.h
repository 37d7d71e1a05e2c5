#pragma once

#include <vector>

#include "hymm/matrix.h"
#include "hymm/paper_options.h"

namespace hymm {

/// Every combiner of Ferrer et al. ranks a class's outputs, the highest first, and sums a run of
/// them. Ranks count from 1.
struct RankRange {
  int first = 1;
  int last = 1;
};

/// Ranks past the number of members become the last. Throws OptionError if M lies above N.
RankRange ranks_of(const CommitteeOptions& options, int members);

/// A sum per class, of `outputs` with a row per member and a column per class.
std::vector<float> combine(MatrixView outputs, RankRange ranks);

}  // namespace hymm
