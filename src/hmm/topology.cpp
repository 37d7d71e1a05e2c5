#include "hmm/topology.h"

#include <algorithm>
#include <cmath>

#include "core/limits.h"
#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

using kernels::kImpossible;

float logarithm(float probability) { return probability > 0 ? std::log(probability) : kImpossible; }

std::vector<float> padded_logarithms(std::span<const float> probabilities) {
  std::vector<float> result(kernels::padded(length(probabilities)), kImpossible);
  std::ranges::transform(probabilities, result.begin(), logarithm);
  return result;
}

std::vector<float> exponentials(const std::vector<float>& logarithms, int count) {
  std::vector<float> result(count);
  for (int i = 0; i < count; ++i) result[i] = std::exp(logarithms[i]);
  return result;
}

void normalize(std::span<float> weights) {
  const float total = kernels::sum(weights);
  if (total > 0) kernels::scale_in_place(weights, 1 / total);
}

/// Breadth first. 0 when no start leads to an end.
int fewest_steps(std::span<const float> entry, MatrixView transitions,
                 std::span<const float> exit) {
  std::vector<int> steps(entry.size(), 0);
  std::vector<int> queue;
  for (int s = 0; s < length(entry); ++s) {
    if (entry[s] > 0) steps[queue.emplace_back(s)] = 1;
  }
  for (int next = 0; next < length(queue); ++next) {
    const int from = queue[next];
    if (exit[from] > 0) return steps[from];
    for (int to = 0; to < length(entry); ++to) {
      if (steps[to] == 0 && transitions(from, to) > 0)
        steps[queue.emplace_back(to)] = steps[from] + 1;
    }
  }
  return 0;
}

}  // namespace

void TransitionCounts::add(const TransitionCounts& other) {
  kernels::add_scaled(other.entries, 1, entries);
  kernels::add_scaled(other.arcs.values(), 1, arcs.values());
}

Topology Topology::left_to_right(int states, bool skips, float stay) {
  constexpr float kSkipShare = 0.1F;
  Matrix transitions(states, states);
  for (int s = 0; s < states; ++s) {
    transitions(s, s) = stay;
    if (s + 1 < states) transitions(s, s + 1) = 1 - stay;
    if (skips && s + 2 < states) transitions(s, s + 2) = kSkipShare * (1 - stay);
    normalize(transitions.row(s));
  }
  std::vector<float> entry(states);
  std::vector<float> exit(states);
  entry.front() = exit.back() = 1;
  return {entry, transitions, exit};
}

Topology Topology::ergodic(int states, float stay) {
  Matrix transitions(states, states, (1 - stay) / std::max(1, states - 1));
  for (int s = 0; s < states; ++s) transitions(s, s) = states > 1 ? stay : 1;
  return {std::vector<float>(states, 1.0F / states), transitions, std::vector<float>(states, 1)};
}

Topology::Topology(std::span<const float> entry, MatrixView transitions,
                   std::span<const float> exit)
    : states_(length(entry)),
      shortest_path_(fewest_steps(entry, transitions, exit)),
      entry_(padded_logarithms(entry)),
      exit_(padded_logarithms(exit)) {
  int highest_offset = 0;
  for (int from = 0; from < states_; ++from) {
    for (int to = 0; to < states_; ++to) {
      if (transitions(from, to) <= 0) continue;
      lowest_offset_ = std::min(lowest_offset_, to - from);
      highest_offset = std::max(highest_offset, to - from);
    }
  }
  arcs_ = Matrix(highest_offset - lowest_offset_ + 1, length(entry_), kImpossible);
  for (int d = 0; d < arcs_.rows(); ++d) {
    for (int to = 0; to < states_; ++to) {
      const int from = to - lowest_offset_ - d;
      if (from >= 0 && from < states_) arcs_(d, to) = logarithm(transitions(from, to));
    }
  }
}

Topology::Topology(const Record& record) {
  const std::vector<float> entry = record.floats("entry");
  const int states = length(entry);
  check_loaded(states <= limits::kStates + 2, "fewer states");
  *this =
      Topology(entry, record.matrix("transitions", states, states), record.floats("exit", states));
  check_loaded(shortest_path_ > 0, "a path through each HMM");
}

Record Topology::save() const {
  Record record;
  record.set("entry", entry_probabilities())
      .set("transitions", transition_probabilities())
      .set("exit", exit_weights());
  return record;
}

Topology Topology::between_backgrounds() const {
  constexpr float kBackgroundStay = 0.9F;
  constexpr float kLeave = 0.3F;
  const int last = states_ + 1;
  const std::vector<float> inner_entry = entry_probabilities();
  const std::vector<float> inner_exit = exit_weights();
  const Matrix inner = transition_probabilities();

  std::vector<float> entry(last + 1);
  std::vector<float> exit(last + 1);
  Matrix transitions(last + 1, last + 1);
  entry[0] = 0.5F;
  exit[last] = transitions(last, last) = 1;
  transitions(0, 0) = kBackgroundStay;
  for (int s = 0; s < states_; ++s) {
    entry[s + 1] = 0.5F * inner_entry[s];
    exit[s + 1] = inner_exit[s];
    transitions(0, s + 1) = (1 - kBackgroundStay) * inner_entry[s];
    transitions(s + 1, last) = kLeave * inner_exit[s];
    for (int to = 0; to < states_; ++to) {
      transitions(s + 1, to + 1) = (1 - kLeave * inner_exit[s]) * inner(s, to);
    }
  }
  return {entry, transitions, exit};
}

Topology Topology::unweighted() const {
  Topology free = *this;
  for (const std::span<float> weights :
       {std::span(free.entry_), free.arcs_.values(), std::span(free.exit_)}) {
    for (float& weight : weights) weight = weight > kImpossible ? 0 : kImpossible;
  }
  return free;
}

std::vector<float> Topology::entry_probabilities() const { return exponentials(entry_, states_); }

std::vector<float> Topology::exit_weights() const { return exponentials(exit_, states_); }

Matrix Topology::transition_probabilities() const {
  Matrix transitions(states_, states_);
  for (int d = 0; d < arcs_.rows(); ++d) {
    for (int to = 0; to < states_; ++to) {
      if (arcs_(d, to) > kImpossible) {
        transitions(to - lowest_offset_ - d, to) = std::exp(arcs_(d, to));
      }
    }
  }
  return transitions;
}

kernels::Trellis Topology::trellis() const {
  return {states_, lowest_offset_, arcs_, entry_.data(), exit_.data()};
}

TransitionCounts Topology::zero_counts() const {
  return {std::vector<float>(entry_.size()), Matrix(arcs_.rows(), arcs_.cols())};
}

Topology Topology::reestimated(const TransitionCounts& counts, float prior) const {
  std::vector<float> entry = entry_probabilities();
  if (kernels::sum(counts.entries) > 0) {
    for (int s = 0; s < states_; ++s) entry[s] = entry[s] > 0 ? counts.entries[s] + prior : 0;
    normalize(entry);
  }
  Matrix transitions = transition_probabilities();
  for (int from = 0; from < states_; ++from) {
    const auto count = [&](int to) { return counts.arcs(to - from - lowest_offset_, to); };
    const std::span<float> row = transitions.row(from);
    float departures = 0;
    for (int to = 0; to < states_; ++to) departures += row[to] > 0 ? count(to) : 0;
    if (departures <= 0) continue;
    for (int to = 0; to < states_; ++to) row[to] = row[to] > 0 ? count(to) + prior : 0;
    normalize(row);
  }
  return {entry, transitions, exit_weights()};
}

}  // namespace hymm
