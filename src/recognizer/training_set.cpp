#include "recognizer/training_set.h"

#include <algorithm>
#include <map>

#include "core/numeric.h"

namespace hymm {
namespace {

/// Each group goes whole to the fold that has fewest examples so far. An example with no group is
/// a group of its own.
std::vector<int> folds_of_groups(const std::vector<int>& groups, int folds, Random& random) {
  std::map<int, std::vector<int>> members;
  for (int i = 0; i < length(groups); ++i)
    members[groups[i] >= 0 ? groups[i] : -1 - i].push_back(i);
  std::vector<const std::vector<int>*> order;
  order.reserve(members.size());
  for (const auto& group : members) order.push_back(&group.second);
  random.shuffle(order);

  std::vector<int> result(groups.size());
  std::vector<int> sizes(folds);
  for (const std::vector<int>* group : order) {
    const auto fold = std::ranges::min_element(sizes);
    *fold += length(*group);
    for (const int example : *group) result[example] = static_cast<int>(fold - sizes.begin());
  }
  return result;
}

/// Deals each class's examples out in turn.
std::vector<int> folds_of_examples(const TrainingSet& set, int folds, Random& random) {
  std::vector<int> result(set.size());
  for (std::vector<int>& own : set.by_class()) {
    random.shuffle(own);
    for (int i = 0; i < length(own); ++i) result[own[i]] = i % folds;
  }
  return result;
}

/// A class that lies all in one fold is never held out. Returns how many examples still can be.
int protect_classes(const TrainingSet& set, std::vector<int>& folds) {
  int free = 0;
  for (const std::vector<int>& own : set.by_class()) {
    const auto in_first_fold = [&](int example) { return folds[example] == folds[own.front()]; };
    if (std::ranges::all_of(own, in_first_fold)) {
      for (const int example : own) folds[example] = TrainingSet::kNoFold;
    } else {
      free += length(own);
    }
  }
  return free;
}

}  // namespace

std::vector<std::vector<int>> TrainingSet::by_class() const {
  std::vector<std::vector<int>> result(classes);
  for (int i = 0; i < size(); ++i) result[labels[i]].push_back(i);
  return result;
}

TrainingSet TrainingSet::subset(const std::vector<int>& examples) const {
  TrainingSet part{.classes = classes, .folds = std::vector<int>(examples.size(), kNoFold)};
  for (const int example : examples) {
    part.patterns.push_back(patterns[example]);
    part.labels.push_back(labels[example]);
    part.groups.push_back(groups[example]);
  }
  return part;
}

void TrainingSet::assign_folds(int wanted, Random random) {
  // With two groups, each fold would be judged by a model that knows half of what the final one
  // does.
  constexpr int kFewestGroups = 3;
  const int group_count = *std::ranges::max_element(groups) + 1;
  if (group_count >= kFewestGroups) {
    fold_count = std::min(wanted, group_count);
    folds = folds_of_groups(groups, fold_count, random);
    // Groups that are the classes, such as the writers of signatures, cannot be held out.
    folds_by_group = 2 * protect_classes(*this, folds) > size() && std::ranges::count(folds, 0) > 0;
    if (folds_by_group) return;
  }
  folds = folds_of_examples(*this, wanted, random);
  protect_classes(*this, folds);
  fold_count = *std::ranges::max_element(folds) + 1;
}

void TrainingSet::choose_probes(int most, const Augmenter* augmenter, Random random) {
  std::vector<std::vector<int>> candidates = by_class();
  for (std::vector<int>& own : candidates) {
    std::erase_if(own, [&](int example) { return folds[example] == kNoFold; });
    random.shuffle(own);
    // Fold 0 leads, for it is the one that every member holds out.
    const auto first = std::ranges::find(own, 0, [&](int example) { return folds[example]; });
    if (first != own.end()) std::iter_swap(first, own.begin());
  }
  constexpr int kFewestPerClass = 4;
  std::vector<int> in_fold_zero;
  for (int turn = 0, before = -1; before < length(probes); ++turn) {
    before = length(probes);
    if (before >= most && turn >= kFewestPerClass) break;
    for (const std::vector<int>& own : candidates) {
      if (turn >= length(own)) continue;
      const int example = own[turn];
      probes.push_back({patterns[example], labels[example], folds[example]});
      if (folds[example] == 0) in_fold_zero.push_back(example);
    }
  }
  if (augmenter == nullptr) return;
  constexpr int kMostCopies = 8;
  const int copies = std::min(most / 4, kMostCopies * length(in_fold_zero));
  for (int copy = 0; copy < copies; ++copy) {
    const int example = in_fold_zero[copy % length(in_fold_zero)];
    probes.push_back({augmenter->vary(patterns[example], random).pattern, labels[example], 0, true,
                      !folds_by_group && copy < 2 * length(in_fold_zero)});
  }
}

}  // namespace hymm
