// The trellis of an HMM in which every state may follow every other, a block of steps at a time.
// Sums over paths need no logarithms then: a path too faint for a float can never matter later,
// because the strongest state reaches every other in one step. All rows are padded to kLanes.
#pragma once

#include <cstdint>
#include <span>

#include "hymm/matrix.h"

namespace hymm::kernels {

/// No transition may be less probable, or the paths that are dropped could matter.
inline constexpr float kLeastDenseArc = 0.5e-10F;

/// `arcs` holds probabilities, from by to, and `scores` log-likelihoods, steps by states, which
/// become P(state | the steps so far). `predicted` is each state's probability before the first
/// step, and afterwards before the next block. Returns ln P of the block.
double dense_filter(MatrixView arcs, MutableMatrixView scores, std::span<float> predicted);

/// Turns the rows of `lattice` from dense_filter's into posteriors; its last row must be so
/// already. `reversed` is the transpose of `arcs`. Returns the expected use of each arc, divided by
/// its probability.
Matrix dense_smooth(MatrixView arcs, MatrixView reversed, MutableMatrixView lattice);

/// Viterbi's recursion. `arrivals` is ln P of the best path into each state, less a constant,
/// before the block and afterwards before the next; the growth of that constant is returned.
/// `sources` gets, for each step and state, the state to leave for it: `log_arcs.rows` to a step,
/// with up to kLanes more written past the end. The last row of `scores` gets the best paths' ends.
double dense_best_paths(MatrixView log_arcs, MutableMatrixView scores, std::span<float> arrivals,
                        std::int16_t* sources);

}  // namespace hymm::kernels
