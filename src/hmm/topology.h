#pragma once

#include <span>
#include <vector>

#include "core/record.h"
#include "hymm/matrix.h"
#include "kernels/trellis.h"

namespace hymm {

/// How often each start and arc of a topology was used; laid out like its log-probabilities.
struct TransitionCounts {
  std::vector<float> entries;
  Matrix arcs;

  void add(const TransitionCounts& other);
};

/// The states of an HMM and the ways between them. Arcs are stored by diagonal, so that a
/// left-to-right model costs three vector operations a step and an ergodic one needs no other code.
class Topology {
 public:
  /// Starts in the first state and ends in the last. A state repeats with probability `stay`.
  static Topology left_to_right(int states, bool skips, float stay = 0.6F);
  /// Starts and ends anywhere, and every state follows every other.
  static Topology ergodic(int states, float stay = 0.6F);
  /// From probabilities: `transitions(from, to)`, and a weight for ending in each state.
  Topology(std::span<const float> entry, MatrixView transitions, std::span<const float> exit);
  explicit Topology(const Record& record);
  Record save() const;

  /// This topology between two optional looping states: state s becomes s + 1.
  Topology between_backgrounds() const;
  /// The same ways, each at no cost: a constraint on paths, and no longer a distribution.
  Topology unweighted() const;

  int states() const { return states_; }
  /// The fewest steps that lead from a start to an end.
  int shortest_path() const { return shortest_path_; }
  std::vector<float> entry_probabilities() const;
  Matrix transition_probabilities() const;
  std::vector<float> exit_weights() const;
  kernels::Trellis trellis() const;

  TransitionCounts zero_counts() const;
  /// The most probable topology given the counts, with `prior` more on all that is possible now.
  /// A state that was never left keeps its arcs. End weights do not change.
  Topology reestimated(const TransitionCounts& counts, float prior) const;

 private:
  int states_ = 0;
  int shortest_path_ = 1;
  int lowest_offset_ = 0;
  // Logarithms, in rows padded to whole vectors.
  std::vector<float> entry_;
  std::vector<float> exit_;
  Matrix arcs_;  // (d, s): into s from s - (lowest_offset_ + d)
};

}  // namespace hymm
