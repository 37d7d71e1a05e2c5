#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hymm/evaluate.h"

namespace hymm::evaluation {

/// What splitting and scoring know of an example.
struct Item {
  int example = 0;
  int label = 0;
  std::string group;
  std::uint64_t fingerprint = 0;
};

/// Each side holds positions in the list of items.
struct Split {
  std::vector<int> train;
  std::vector<int> test;
};

struct SplitPlan {
  std::vector<Split> splits;
  std::string protocol;
};

/// Settles HoldOut::automatic. Throws Error if groups are asked for and there are not two.
bool holds_out_groups(std::span<const Item> items, EvaluateOptions::HoldOut hold_out);

/// Classes are spread evenly, and groups kept whole if `by_group`. An example is tested only where
/// its class is in training, unless that is `unknown_label`. Splits that test nothing are dropped.
SplitPlan plan_splits(std::span<const Item> items, bool by_group, int unknown_label,
                      const EvaluateOptions& options);

}  // namespace hymm::evaluation
