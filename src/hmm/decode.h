// The three classic problems (Rabiner, 1989). They see only `scores`, a row per step and a column
// per state of log-likelihoods, so that Gaussian, discrete and neural emissions all share them.
// Columns past the last state are ignored. A sequence that no path fits scores about kImpossible.
#pragma once

#include <vector>

#include "hmm/topology.h"
#include "hymm/options.h"

namespace hymm {

struct Alignment {
  double log_probability = 0;
  std::vector<int> states;  ///< one per step
};

/// ln P(sequence), over all paths.
double forward_score(const Topology& topology, MatrixView scores);
/// ln P(sequence, its best path).
double viterbi_score(const Topology& topology, MatrixView scores);
double path_score(const Topology& topology, MatrixView scores, HmmOptions::Scoring scoring);
Alignment viterbi(const Topology& topology, MatrixView scores);
Alignment viterbi(const kernels::Trellis& trellis, MatrixView scores);

struct Occupancy {
  double log_probability = 0;
  Matrix weights;  ///< P(state at step); its columns are padded with zeros to whole vectors
};

/// The E-step: soft for Baum-Welch, the best path alone for Viterbi training. Adds to `counts`.
Occupancy expect(const Topology& topology, MatrixView scores, HmmOptions::Training training,
                 TransitionCounts& counts);
/// Where training starts: the sequence cut into equal parts, one per state.
Occupancy equal_parts(int steps, int states);
std::vector<int> equal_path(int steps, int states);
/// All the weight on one path.
Occupancy along(const std::vector<int>& path, int states);

/// The sequence, with steps repeated evenly if it has fewer than `steps`.
Matrix at_least(Matrix sequence, int steps);

}  // namespace hymm
