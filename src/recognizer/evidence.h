#pragma once

#include <vector>

#include "recognizer/recipe.h"

namespace hymm {

/// A trained member with its held-out scores: what fusion and verification learn from.
struct Evidence {
  MemberRole role;
  std::vector<std::vector<float>> probe_scores;  ///< as in TrainedMember
};

}  // namespace hymm
