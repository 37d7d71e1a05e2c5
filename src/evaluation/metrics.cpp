#include "evaluation/metrics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "core/numeric.h"

namespace hymm::evaluation {
namespace {

constexpr double kNormal975 = 1.959964;

/// The 97.5 % point of Student's t; past the table, by Fisher's expansion about the normal.
double student_975(int freedom) {
  constexpr std::array kFirst{12.706, 4.303, 3.182, 2.776};
  if (freedom <= length(kFirst)) return kFirst[freedom - 1];
  return kNormal975 + (2.3723 + (2.8225 + 2.5558 / freedom) / freedom) / freedom;
}

template <class Key, class Value>
std::vector<Value> values_of(const std::map<Key, Value>& map) {
  std::vector<Value> values;
  values.reserve(map.size());
  for (const auto& [key, value] : map) values.push_back(value);
  return values;
}

void count_part(PartScore& part, const std::string& name, const Trial& trial) {
  part.name = name;
  part.right.add(trial.best == trial.label);
  part.refused.add(trial.refused);
}

void summarize_parts(const Evaluation& evaluation, std::span<const Trial> trials, Score& score) {
  std::map<int, PartScore> classes;
  std::map<std::string_view, PartScore> groups;
  for (const Trial& trial : trials) {
    count_part(classes[trial.label], evaluation.labels[trial.label], trial);
    const std::string& group = evaluation.examples[trial.example].group;
    if (!group.empty()) count_part(groups[group], group, trial);
  }
  score.classes = values_of(classes);
  score.groups = values_of(groups);
}

void summarize_splits(std::span<const Trial> trials, Score& score) {
  std::map<int, Share> splits;
  for (const Trial& trial : trials) splits[trial.split].add(trial.best == trial.label);
  std::vector<double> accuracies;
  accuracies.reserve(splits.size());
  for (const auto& [split, right] : splits) accuracies.push_back(right.value());
  score.split_mean = mean(accuracies);
  double squares = 0;
  for (const double accuracy : accuracies) squares += square(accuracy - score.split_mean);
  score.split_deviation = std::sqrt(squares / std::max(1, length(accuracies) - 1));
}

std::vector<Confusion> count_confusions(std::span<const Trial> trials) {
  std::map<std::pair<int, int>, Confusion> cells;
  for (const Trial& trial : trials) {
    if (trial.best == trial.label) continue;
    Confusion& cell = cells[{trial.label, trial.best}];
    cell = {trial.label, trial.best, cell.count + 1};
  }
  std::vector<Confusion> confusions = values_of(cells);
  std::ranges::stable_sort(confusions, std::greater(), &Confusion::count);
  return confusions;
}

/// An example that several splits test is still one example.
Interval accuracy_interval(const Evaluation& evaluation, std::span<const Trial> trials,
                           double accuracy) {
  std::set<int> examples;
  std::map<std::pair<std::string_view, int>, Share> clusters;
  for (const Trial& trial : trials) {
    examples.insert(trial.example);
    const std::string& group = evaluation.examples[trial.example].group;
    clusters[{group, group.empty() ? trial.example : 0}].add(trial.best == trial.label);
  }
  return evaluation.by_group && clusters.size() > 1
             ? clustered_interval(values_of(clusters), length(examples))
             : wilson_interval(accuracy, length(examples));
}

}  // namespace

Interval wilson_interval(double share, double size) {
  if (size <= 0) return {};
  const double pull = square(kNormal975) / size;
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = std::sqrt(pull * share * (1 - share) + square(pull) / 4) / (1 + pull);
  return {std::clamp(centre - reach, 0.0, share), std::clamp(centre + reach, share, 1.0)};
}

Interval clustered_interval(std::span<const Share> clusters, double most_size) {
  Share all;
  for (const Share& cluster : clusters)
    all = {all.count + cluster.count, all.total + cluster.total};
  const double share = all.value();
  const int freedom = length(clusters) - 1;
  double variance = 0;
  for (const Share& cluster : clusters) {
    variance += square((cluster.count - share * cluster.total) / all.total);
  }
  variance *= (freedom + 1.0) / freedom;
  const double size =
      variance > 0 ? std::min(most_size, share * (1 - share) / variance) : most_size;
  return wilson_interval(share, size * square(kNormal975 / student_975(freedom)));
}

void summarize(const Evaluation& evaluation, Score& score) {
  std::vector<Trial> known;
  for (const Trial& trial : score.trials) {
    if (trial.label == evaluation.unknown_label()) {
      score.unknown_refused.add(trial.refused);
      continue;
    }
    score.right.add(trial.best == trial.label);
    score.refused.add(trial.refused);
    known.push_back(trial);
  }
  score.interval = accuracy_interval(evaluation, known, score.right.value());
  score.confusions = count_confusions(known);
  summarize_splits(known, score);
  summarize_parts(evaluation, known, score);
}

std::vector<Finding> find_mislabelled(const Score& score, int unknown_label) {
  constexpr double kConfident = 0.9;
  std::map<int, int> tests;
  std::map<std::pair<int, int>, int> objections;
  for (const Trial& trial : score.trials) {
    ++tests[trial.example];
    if (trial.label != unknown_label && trial.best != trial.label && !trial.refused &&
        trial.confidence >= kConfident) {
      ++objections[{trial.example, trial.best}];
    }
  }
  std::vector<Finding> findings;
  for (const auto& [claim, count] : objections) {
    if (2 * count > tests[claim.first]) {
      findings.push_back({Finding::Kind::mislabelled, claim.first, claim.second});
    }
  }
  return findings;
}

}  // namespace hymm::evaluation
