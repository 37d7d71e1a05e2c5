#include "hmm/decode.h"

#include <limits>

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

int best_way_out(const float* forward, const float* exit, int states) {
  int best = 0;
  for (int s = 1; s < states; ++s) {
    if (forward[s] + exit[s] > forward[best] + exit[best]) best = s;
  }
  return best;
}

/// Follows the best arcs back. Finding them again along one path is cheaper than storing them all.
std::vector<int> trace_back(const kernels::Trellis& trellis, const Matrix& lattice) {
  std::vector<int> path(lattice.rows());
  const int last = lattice.rows() - 1;
  int state = best_way_out(lattice.row(last).data(), trellis.exit, trellis.states);
  path[last] = state;
  for (int t = last - 1; t >= 0; --t) {
    const int latest = state - trellis.lowest_offset;  // the source of diagonal 0
    float best = -std::numeric_limits<float>::infinity();
    for (int from = std::max(0, latest - trellis.arcs.rows + 1);
         from <= std::min(latest, trellis.states - 1); ++from) {
      const float score = lattice(t, from) + trellis.arcs(latest - from, state);
      if (score > best) {
        best = score;
        path[t] = from;
      }
    }
    if (trellis.loop_exit != nullptr && trellis.entry[state] > kernels::kImpossible) {
      const int from = best_way_out(lattice.row(t).data(), trellis.loop_exit, trellis.states);
      if (lattice(t, from) + trellis.loop_exit[from] + trellis.entry[state] > best) path[t] = from;
    }
    state = path[t];
  }
  return path;
}

Matrix one_hot(const std::vector<int>& path, int states) {
  Matrix weights(length(path), kernels::padded(states));
  for (int t = 0; t < weights.rows(); ++t) weights(t, path[t]) = 1;
  return weights;
}

}  // namespace

double forward_score(const Topology& topology, MatrixView scores) {
  return kernels::forward(topology.trellis(), scores, kernels::Paths::all, {});
}

double viterbi_score(const Topology& topology, MatrixView scores) {
  return kernels::forward(topology.trellis(), scores, kernels::Paths::best, {});
}

double path_score(const Topology& topology, MatrixView scores, HmmOptions::Scoring scoring) {
  return scoring == HmmOptions::Scoring::forward ? forward_score(topology, scores)
                                                 : viterbi_score(topology, scores);
}

Alignment viterbi(const Topology& topology, MatrixView scores) {
  return viterbi(topology.trellis(), scores);
}

Alignment viterbi(const kernels::Trellis& trellis, MatrixView scores) {
  Matrix lattice = Matrix::uninitialized(scores.rows, trellis.arcs.cols);
  const double score = kernels::forward(trellis, scores, kernels::Paths::best, lattice);
  return {score, trace_back(trellis, lattice)};
}

Occupancy expect(const Topology& topology, MatrixView scores, HmmOptions::Training training,
                 TransitionCounts& counts) {
  const kernels::Trellis trellis = topology.trellis();
  Occupancy occupancy;
  if (training == HmmOptions::Training::viterbi) {
    const Alignment best = viterbi(topology, scores);
    for (int t = 1; t < scores.rows; ++t) {
      ++counts.arcs(best.states[t] - best.states[t - 1] - trellis.lowest_offset, best.states[t]);
    }
    occupancy = {best.log_probability, one_hot(best.states, trellis.states)};
  } else {
    occupancy.weights = Matrix(scores.rows, trellis.arcs.cols);
    occupancy.log_probability =
        kernels::forward(trellis, scores, kernels::Paths::all, occupancy.weights);
    kernels::backward(trellis, occupancy.weights, counts.arcs);
  }
  kernels::add_scaled(occupancy.weights.row(0), 1, counts.entries);
  return occupancy;
}

std::vector<int> equal_path(int steps, int states) {
  std::vector<int> path(steps);
  for (int t = 0; t < steps; ++t) path[t] = static_cast<int>((t + 0.5) * states / steps);
  return path;
}

Occupancy along(const std::vector<int>& path, int states) { return {0, one_hot(path, states)}; }

Occupancy equal_parts(int steps, int states) { return along(equal_path(steps, states), states); }

Matrix at_least(Matrix sequence, int steps) {
  if (sequence.rows() >= steps) return sequence;
  return select_rows(sequence, equal_path(steps, sequence.rows()));
}

}  // namespace hymm
