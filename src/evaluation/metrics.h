#pragma once

#include <span>
#include <vector>

#include "hymm/evaluate.h"

namespace hymm::evaluation {

/// Wilson's 95 % interval for `share` of `size` independent trials.
Interval wilson_interval(double share, double size);

/// The same for trials that come in clusters, such as speakers: the size is what independent trials
/// would need to vary as the clusters do, at most `most_size`, and less again when there are so
/// few clusters that their variance is itself in doubt (Korn and Graubard, 1998).
Interval clustered_interval(std::span<const Share> clusters, double most_size);

/// Fills in everything that follows from the score's trials.
void summarize(const Evaluation& evaluation, Score& score);

/// The examples that were confidently taken for one other class in most of their trials.
std::vector<Finding> find_mislabelled(const Score& score, int unknown_label);

}  // namespace hymm::evaluation
