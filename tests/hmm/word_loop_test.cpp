#include "hmm/word_loop.h"

#include <algorithm>
#include <cmath>

#include "core/numeric.h"
#include "support/each_target.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

/// The log-weight of each step of the loop, from the probabilities of its one topology.
struct LoopByHand {
  Matrix transitions;
  int words;
  float cost;

  int size() const { return transitions.rows() - 2; }
  int background() const { return words * size(); }
  double entry(int s) const {
    return s == background() ? 0 : std::log(transitions(0, s % size() + 1)) - cost;
  }
  double exit(int s) const {
    return s == background() ? 0 : std::log(transitions(s % size() + 1, size() + 1));
  }
  double step(int from, int to) const {
    const double again = exit(from) + entry(to);
    if (from / size() != to / size() || from == background()) return again;
    return std::max<double>(again, std::log(transitions(from % size() + 1, to % size() + 1)));
  }

  double score(const std::vector<int>& path, const Matrix& scores) const {
    double total = entry(path.front()) + exit(path.back());
    for (int t = 0; t < length(path); ++t) {
      total += scores(t, path[t]) + (t > 0 ? step(path[t - 1], path[t]) : 0);
    }
    return total;
  }

  double best_of_all_paths(const Matrix& scores) const {
    double best = -HUGE_VAL;
    std::vector<int> path(scores.rows());
    for (int t = 0; t < length(path);) {
      best = std::max(best, score(path, scores));
      for (t = 0; t < length(path) && ++path[t] > background(); ++t) path[t] = 0;
    }
    return best;
  }
};

Matrix scores_favouring(const std::vector<int>& path, int states) {
  Matrix scores(length(path), states, -20);
  for (int t = 0; t < length(path); ++t) scores(t, path[t]) = 0;
  return scores;
}

TEST(WordLoop, FindsTheBestOfAllPaths) {
  const Topology word = Topology::left_to_right(3, true).between_backgrounds();
  const LoopByHand by_hand{word.transition_probabilities(), 3, 0.5F};
  const WordLoop loop(std::vector<const Topology*>(by_hand.words, &word), by_hand.cost);
  Random random(1);
  for (int trial = 0; trial < 4; ++trial) {
    Matrix scores = random_matrix(4, loop.states(), random);
    for (float& score : scores.values()) score *= 8;
    const double best = by_hand.best_of_all_paths(scores);
    on_each_target([&] {
      const WordLoop::Path path = loop.decode(scores, WordLoop::Ending::between_words);
      EXPECT_NEAR(path.log_probability, best, 1e-3);
      EXPECT_NEAR(by_hand.score(path.states, scores), best, 1e-3);
    });
  }
}

TEST(WordLoop, PartsRepeatedWordsAndMayEndWithinOne) {
  const Topology word = Topology::left_to_right(3, false).between_backgrounds();
  const WordLoop loop(std::vector<const Topology*>(2, &word), 1);
  const std::vector<int> states = {6, 3, 4, 4, 5, 3, 4, 5, 6, 6, 0, 1};
  const Matrix scores = scores_favouring(states, loop.states());

  const WordLoop::Path open = loop.decode(scores, WordLoop::Ending::anywhere);
  EXPECT_EQ(open.states, states);
  std::vector<std::vector<int>> passages;
  for (const WordLoop::Passage& p : open.passages) passages.push_back({p.word, p.begin, p.end});
  EXPECT_EQ(passages, (std::vector<std::vector<int>>{{1, 1, 5}, {1, 5, 8}, {0, 10, 12}}));
  EXPECT_EQ(loop.decode(scores, WordLoop::Ending::between_words).passages.size(), 2U);
}

TEST(WordLoop, NeedsWordsThatRunOneWay) {
  EXPECT_TRUE(WordLoop::suits(Topology::left_to_right(4, true).between_backgrounds()));
  EXPECT_FALSE(WordLoop::suits(Topology::left_to_right(1, true).between_backgrounds()));
  EXPECT_FALSE(WordLoop::suits(Topology::ergodic(4).between_backgrounds()));
}

}  // namespace
}  // namespace hymm::testing
