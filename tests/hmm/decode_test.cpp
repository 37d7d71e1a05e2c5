#include "hmm/decode.h"

#include "core/numeric.h"
#include "support/each_target.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

struct Enumeration {
  double total = 0;
  double best = 0;
  std::vector<int> best_path;
  Matrix occupancy;
  Matrix arcs;
};

/// Every path, one by one.
Enumeration enumerate(const Topology& topology, const Matrix& scores) {
  const int states = topology.states();
  const Matrix transitions = topology.transition_probabilities();
  const std::vector<float> entry = topology.entry_probabilities();
  const std::vector<float> exit = topology.exit_weights();
  Enumeration all{.occupancy = Matrix(scores.rows(), states), .arcs = Matrix(states, states)};
  std::vector<int> path(scores.rows());
  for (int code = 0; code < std::pow(states, scores.rows()); ++code) {
    for (int t = 0, rest = code; t < scores.rows(); ++t, rest /= states) path[t] = rest % states;
    double probability = entry[path.front()] * exit[path.back()];
    for (int t = 0; t < scores.rows(); ++t) {
      probability *= std::exp(scores(t, path[t])) * (t > 0 ? transitions(path[t - 1], path[t]) : 1);
    }
    all.total += probability;
    if (probability > all.best) {
      all.best = probability;
      all.best_path = path;
    }
    for (int t = 0; t < scores.rows(); ++t) {
      all.occupancy(t, path[t]) += probability;
      if (t > 0) all.arcs(path[t - 1], path[t]) += probability;
    }
  }
  for (float& weight : all.occupancy.values()) weight /= all.total;
  return all;
}

Topology random_ergodic(int states, Random& random) {
  Matrix weights(states + 2, states);
  for (float& weight : weights.values()) weight = random.uniform(0.05F, 1);
  return {weights.row(states), weights.view().row_range(0, states), weights.row(states + 1)};
}

void expect_as_enumerated(const Topology& topology, const Matrix& scores) {
  Enumeration all = enumerate(topology, scores);
  for (int from = 0; from < topology.states(); ++from) {
    const std::span<float> row = all.arcs.row(from);
    const double departures = mean(row) * row.size();
    for (float& count : row) count /= departures;
  }
  on_each_target([&] {
    EXPECT_NEAR(forward_score(topology, scores), std::log(all.total), 1e-4);
    const Alignment best = viterbi(topology, scores);
    EXPECT_NEAR(best.log_probability, std::log(all.best), 1e-4);
    EXPECT_EQ(best.states, all.best_path);

    TransitionCounts counts = topology.zero_counts();
    const Occupancy occupancy = expect(topology, scores, HmmOptions::Training::baum_welch, counts);
    EXPECT_TRUE(
        near(occupancy.weights.view().col_range(0, topology.states()), all.occupancy, 1e-4));
    EXPECT_TRUE(near(topology.reestimated(counts, 0).transition_probabilities(), all.arcs, 1e-3));
  });
}

TEST(Decode, MatchesEnumerationOfAllPaths) {
  Random random(1);
  expect_as_enumerated(Topology::left_to_right(3, false), random_matrix(7, 3, random));
  expect_as_enumerated(Topology::left_to_right(5, true), random_matrix(6, 5, random));
  expect_as_enumerated(Topology::left_to_right(2, true).between_backgrounds(),
                       random_matrix(6, 4, random));
  expect_as_enumerated(random_ergodic(2, random),
                       random_matrix(11, 2, random));  // past a rescaling
  expect_as_enumerated(random_ergodic(19, random), random_matrix(3, 19, random));  // past a vector
}

TEST(Decode, KeepsItsPrecisionOverALongSequence) {
  constexpr int kSteps = 100'000;
  const Topology topology = Topology::ergodic(3);
  const Matrix scores(kSteps, 3, -50);
  TransitionCounts counts = topology.zero_counts();
  const Occupancy occupancy = expect(topology, scores, HmmOptions::Training::baum_welch, counts);
  EXPECT_NEAR(occupancy.log_probability / kSteps, -50, 1e-4);
  EXPECT_NEAR(occupancy.weights(0, 0), 1.0 / 3, 1e-4);
}

TEST(Decode, FollowsAForcedPathThatIsFarFromTheBestPrefix) {
  const Topology topology = Topology::left_to_right(3, false);
  const Matrix scores = matrix_of({{0, -900, -900}, {0, -900, -900}, {0, -900, -900}});
  TransitionCounts counts = topology.zero_counts();
  const Occupancy occupancy = expect(topology, scores, HmmOptions::Training::baum_welch, counts);
  EXPECT_TRUE(near(occupancy.weights.view().col_range(0, 3),
                   matrix_of({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}), 1e-5));
}

TEST(Decode, ShortSequencesAreRepeatedToFit) {
  const Topology topology = Topology::left_to_right(9, true);
  ASSERT_EQ(topology.shortest_path(), 5);
  EXPECT_LT(viterbi_score(topology, Matrix(4, 9)), -1e29);
  EXPECT_GT(viterbi_score(topology, at_least(Matrix(2, 9), 5)), -100);
  EXPECT_EQ(at_least(matrix_of({{1}, {2}}), 4), matrix_of({{1}, {1}, {2}, {2}}));
}

}  // namespace
}  // namespace hymm::testing
