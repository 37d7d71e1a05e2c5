// The trellis of an HMM, in the log domain, with a vector of states per instruction.
#pragma once

#include <span>

#include "hymm/matrix.h"

namespace hymm::kernels {

/// ln 0. It is finite, so that sums and differences of it are never NaN.
inline constexpr float kImpossible = -1e30F;

/// Log-probabilities, in rows padded with kImpossible to a multiple of kLanes.
struct Trellis {
  int states;
  int lowest_offset;
  MatrixView arcs;  ///< (d, s): into s from s - (lowest_offset + d)
  const float* entry;
  const float* exit;
  /// If set, a best path may leave a state at these weights and come in again by `entry`.
  const float* loop_exit = nullptr;
};

enum class Paths { best, all };

/// ln P of the best path, or of all paths, through `scores` (steps by at least `states`).
/// `lattice`, if it has rows, gets each step's forward variables less a constant per step; it is
/// as wide as `arcs`.
double forward(const Trellis& trellis, MatrixView scores, Paths paths, MutableMatrixView lattice);

/// Turns the lattice of `forward` over all paths into state posteriors, and adds the expected use
/// of each arc to `arc_counts`, which has the shape of `arcs`.
void backward(const Trellis& trellis, MutableMatrixView lattice, MutableMatrixView arc_counts);

}  // namespace hymm::kernels
