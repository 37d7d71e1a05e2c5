#pragma once

#include <span>
#include <vector>

#include "recognizer/evidence.h"

namespace hymm {

/// The weights under which a softmax of the members' summed scores best predicts the labels of the
/// probes that all of them scored. With few probes they stay near the roles' weights: a common
/// factor, which sets the confidence, moves more freely than their ratios.
std::vector<float> weigh_members(std::span<const Evidence* const> members,
                                 std::span<const Probe> probes);

/// The probes that all of the members scored.
std::vector<int> scored_by_all(std::span<const Evidence* const> members, int probes);

}  // namespace hymm
