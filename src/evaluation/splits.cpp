#include "evaluation/splits.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/fail.h"
#include "core/numeric.h"
#include "core/random.h"

namespace hymm::evaluation {
namespace {

/// Items that stay on one side: a group, or a single one.
using Unit = std::vector<int>;

/// In an order that follows from content alone.
std::vector<Unit> make_units(std::span<const Item> items, bool by_group) {
  std::vector<int> order = indices(length(items));
  std::ranges::sort(order, {},
                    [&](int i) { return std::tie(items[i].label, items[i].fingerprint); });
  std::vector<Unit> units;
  std::map<std::string_view, int> unit_of_group;
  for (const int i : order) {
    int unit = length(units);
    if (by_group && !items[i].group.empty()) {
      unit = unit_of_group.try_emplace(items[i].group, unit).first->second;
    }
    if (unit == length(units)) units.emplace_back();
    units[unit].push_back(i);
  }
  return units;
}

int count_folds(std::span<const Item> items, int units, bool by_group, int wanted) {
  constexpr int kUsualFolds = 5;
  constexpr int kMostSingleGroups = 8;
  if (by_group) {
    return std::min(units, wanted > 0 ? wanted : units <= kMostSingleGroups ? units : kUsualFolds);
  }
  if (wanted > 0) return std::min(units, wanted);
  std::map<int, int> sizes;
  int largest = 2;
  for (const Item& item : items) largest = std::max(largest, ++sizes[item.label]);
  return std::min(largest, kUsualFolds);
}

/// Deals the largest units first, each to the fold that has the least of its classes so far.
std::vector<Split> deal_folds(std::span<const Item> items, std::vector<Unit> units, int folds,
                              int labels, Random random) {
  random.shuffle(units);
  std::ranges::stable_sort(units, std::greater(), [](const Unit& unit) { return unit.size(); });
  std::vector<Split> splits(folds);
  std::vector<std::vector<int>> held(folds, std::vector<int>(labels));
  const std::vector<int> all_folds = indices(folds);
  for (const Unit& unit : units) {
    const int chosen = std::ranges::min(all_folds, {}, [&](int fold) {
      std::int64_t alike = 0;
      for (const int i : unit) alike += held[fold][items[i].label];
      return std::pair(alike, splits[fold].test.size());
    });
    for (const int i : unit) ++held[chosen][items[i].label];
    for (const int fold : all_folds) {
      std::vector<int>& side = fold == chosen ? splits[fold].test : splits[fold].train;
      side.insert(side.end(), unit.begin(), unit.end());
    }
  }
  return splits;
}

/// Takes the share from each class's own units, and from the units that mix classes.
Split draw_split(std::span<const Item> items, const std::vector<Unit>& units, double train_share,
                 Random random) {
  constexpr int kMixed = -1;
  std::map<int, std::vector<const Unit*>> strata;
  for (const Unit& unit : units) {
    const int label = items[unit.front()].label;  // a unit is sorted by label
    strata[label == items[unit.back()].label ? label : kMixed].push_back(&unit);
  }
  Split split;
  for (auto& [label, members] : strata) {
    random.shuffle(members);
    const int size = length(members);
    const int trained = std::max(1, std::min(nearest_int(train_share * size), size - 1));
    for (int k = 0; k < size; ++k) {
      std::vector<int>& side = k < trained ? split.train : split.test;
      side.insert(side.end(), members[k]->begin(), members[k]->end());
    }
  }
  return split;
}

void drop_unanswerable(std::span<const Item> items, int unknown_label, Split& split) {
  std::set<int> taught;
  for (const int i : split.train) taught.insert(items[i].label);
  taught.erase(unknown_label);
  if (!taught.empty()) taught.insert(unknown_label);
  std::erase_if(split.test, [&](int i) { return !taught.contains(items[i].label); });
}

}  // namespace

bool holds_out_groups(std::span<const Item> items, EvaluateOptions::HoldOut hold_out) {
  if (hold_out == EvaluateOptions::HoldOut::sample) return false;
  std::map<int, std::set<std::string_view>> groups_of_label;
  for (const Item& item : items) {
    if (!item.group.empty()) groups_of_label[item.label].insert(item.group);
  }
  const auto shared = std::ranges::count_if(
      items, [&](const Item& item) { return groups_of_label[item.label].size() > 1; });
  if (hold_out == EvaluateOptions::HoldOut::automatic) return 2 * shared > length(items);
  if (shared == 0) {
    fail(
        "no class has examples from two groups, so no group can be held out; name the groups in "
        "a manifest's group column or with --group-pattern");
  }
  return true;
}

SplitPlan plan_splits(std::span<const Item> items, bool by_group, int unknown_label,
                      const EvaluateOptions& options) {
  const std::vector<Unit> units = make_units(items, by_group);
  const Random random(options.seed);
  SplitPlan plan;
  if (options.train_share > 0) {
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
      plan.splits.push_back(draw_split(items, units, options.train_share, random.fork(repeat)));
    }
  } else {
    const int folds = count_folds(items, length(units), by_group, options.folds);
    plan.splits = deal_folds(items, units, folds, unknown_label + 1, random);
  }
  for (Split& split : plan.splits) drop_unanswerable(items, unknown_label, split);
  std::erase_if(plan.splits, [](const Split& split) { return split.test.empty(); });

  const int count = length(plan.splits);
  plan.protocol = options.train_share > 0
                      ? fmt::format("{} random split{} with {:g} % in training", count,
                                    count == 1 ? "" : "s", 100 * options.train_share)
                      : fmt::format("{}-fold cross-validation", count);
  plan.protocol += by_group ? ", holding out whole groups" : ", holding out single examples";
  return plan;
}

}  // namespace hymm::evaluation
