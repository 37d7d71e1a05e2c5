#pragma once

#include <vector>

#include "core/random.h"
#include "frontend/pattern.h"

namespace hymm {

/// A question with a known answer, from which fusion, confidences and thresholds are learnt.
struct Probe {
  Pattern pattern;
  int label = 0;
  int fold = 0;
  bool varied = false;  ///< an augmented copy, not the example itself
  /// Whether this copy stands in for another day or place. Examples that are not held out by group
  /// share their sitting with the rest, so they alone would set the threshold too high.
  bool stands_in = false;
};

/// Labelled patterns, ordered by class and content.
struct TrainingSet {
  /// The fold of examples that are never held out, because their class could not spare them.
  static constexpr int kNoFold = -1;

  int classes = 0;  ///< examples of no class, if there are any, count as a last one
  std::vector<Pattern> patterns;
  std::vector<int> labels;
  std::vector<int> groups;  ///< -1 where an example has none

  /// Folds keep groups whole where there are enough. Without any one fold, no class is empty.
  std::vector<int> folds;
  int fold_count = 0;  ///< 0 when nothing is held out; then there are no probes either
  bool folds_by_group = false;
  std::vector<Probe> probes;

  int size() const { return static_cast<int>(patterns.size()); }
  /// The indices of each class's examples.
  std::vector<std::vector<int>> by_class() const;
  /// These examples alone, with no folds or probes.
  TrainingSet subset(const std::vector<int>& examples) const;

  /// Sets the three fields on folds. There may be fewer folds than `wanted`.
  void assign_folds(int wanted, Random random);
  /// Sets `probes`: about `most` examples, evenly from the classes, and varied copies of some.
  void choose_probes(int most, const Augmenter* augmenter, Random random);
};

}  // namespace hymm
