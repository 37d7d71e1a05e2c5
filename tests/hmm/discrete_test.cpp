#include "hmm/discrete.h"

#include "core/numeric.h"
#include "hmm/discrete_bank.h"
#include "hymm/error.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

/// Two states that favour different symbols, in the first of which every sequence starts.
DiscreteHmm two_urns() {
  const std::vector<float> entry = {1, 0};
  const std::vector<float> exit = {1, 1};
  return {Topology(entry, matrix_of({{0.8F, 0.2F}, {0.3F, 0.7F}}), exit),
          DiscreteEmissions(matrix_of({{7, 2, 1}, {1, 1, 8}}))};
}

std::vector<Symbols> draw_from_urns(int count, int steps, Random& random) {
  const Matrix transitions = two_urns().topology.transition_probabilities();
  const Matrix emissions = two_urns().emissions.probabilities();
  const auto draw = [&](std::span<const float> probabilities) {
    int index = 0;
    for (float rest = random.uniform(); index + 1 < length(probabilities); ++index) {
      rest -= probabilities[index];
      if (rest < 0) break;
    }
    return index;
  };
  std::vector<Symbols> sequences(count);
  for (Symbols& sequence : sequences) {
    for (int state = 0; length(sequence) < steps; state = draw(transitions.row(state))) {
      sequence.push_back(draw(emissions.row(state)));
    }
  }
  return sequences;
}

TEST(DiscreteHmm, ScoresASequenceAsWorkedByHand) {
  const DiscreteHmm model = two_urns();
  const Matrix scores = model.emissions.scores(Symbols{0, 2});
  const double staying = 0.7 * 0.8 * 0.1;
  const double moving = 0.7 * 0.2 * 0.8;
  EXPECT_NEAR(forward_score(model.topology, scores), std::log(staying + moving), 1e-5);
  EXPECT_NEAR(viterbi_score(model.topology, scores), std::log(moving), 1e-5);
}

TEST(DiscreteHmm, BaumWelchClimbsToTheSourcesParameters) {
  Random random(1);
  const std::vector<Symbols> sequences = draw_from_urns(300, 20, random);
  DiscreteStep step{{Topology::ergodic(2), DiscreteEmissions(matrix_of({{3, 2, 2}, {2, 2, 3}}))},
                    kernels::kImpossible};
  for (int i = 0; i < 100; ++i) {
    const double before = step.log_probability;
    step = reestimate(step.model, sequences, HmmOptions::Training::baum_welch, {});
    EXPECT_GE(step.log_probability, before - 1e-2);
  }
  EXPECT_TRUE(
      near(step.model.emissions.probabilities(), two_urns().emissions.probabilities(), 0.04));
  EXPECT_TRUE(near(step.model.topology.transition_probabilities(),
                   two_urns().topology.transition_probabilities(), 0.04));
}

TEST(DiscreteHmm, LearnsNothingFromAnImpossibleSequence) {
  const DiscreteHmm model{Topology::left_to_right(2, false),
                          DiscreteEmissions(matrix_of({{1, 1, 0}, {1, 1, 0}}))};
  const std::vector<Symbols> sequences = {{0, 1}, {2, 2}, {1}};
  for (const auto training : {HmmOptions::Training::baum_welch, HmmOptions::Training::viterbi}) {
    EXPECT_TRUE(near(reestimate(model, sequences, training, {}).model.emissions.probabilities(),
                     matrix_of({{1, 0, 0}, {0, 1, 0}}), 1e-5));
  }
}

TEST(DiscreteHmm, StartsFromEqualPartsAndAddsItsPriors) {
  const Matrix confusions = matrix_of({{0.5F, 0.5F, 0}, {0, 1, 0}, {0, 0, 1}});
  const std::vector<Symbols> sequences = {{0, 0, 1, 2}};
  const DiscreteHmm model = flat_start(Topology::left_to_right(2, false), 3, sequences,
                                       {.uniform = 3, .neighbours = 2, .confusions = confusions});
  EXPECT_TRUE(near(model.emissions.probabilities(),
                   matrix_of({{4 / 7.0F, 2 / 7.0F, 1 / 7.0F}, {1 / 7.0F, 3 / 7.0F, 3 / 7.0F}}),
                   1e-5));
}

TEST(Codebook, GivesEachOfFewFramesItsOwnCodeword) {
  const Matrix frames = matrix_of({{0, 0}, {0, 1}, {2, 0}, {2, 1}});
  for (const auto algorithm :
       {CodebookOptions::Algorithm::lbg, CodebookOptions::Algorithm::k_means}) {
    const Codebook codebook(Codebook(frames, {64, algorithm}, Random(1)).save(), 2);
    Codebook::Encoding encoding = codebook.encode(frames);
    std::ranges::sort(encoding.symbols);
    EXPECT_EQ(encoding.symbols, indices(4));
    EXPECT_NEAR(encoding.distortion, 0, 1e-5);
  }
}

class RisingAndFalling : public ::testing::Test {
 protected:
  Job job_;
  Codebook codebook_{matrix_of({{0}, {1}, {2}, {3}}), {}, Random(1)};
  std::vector<std::vector<Symbols>> sequences_ = {{{0, 0, 0, 1, 1, 2, 2, 2}, {0, 2}},
                                                  {{2, 2, 1, 1, 1, 0, 0}}};
  DiscreteBank bank_{sequences_, codebook_, {.states = 6}, job_};
};

TEST_F(RisingAndFalling, AreToldApartByOrderAtAnyLength) {
  EXPECT_EQ(argmax(bank_.scores({0, 2})), 0);
  EXPECT_EQ(argmax(bank_.scores({2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0})), 1);
  EXPECT_EQ(bank_.align({0, 2}, 0).size(), 2);
}

TEST_F(RisingAndFalling, GiveAnUnseenSymbolAModestScore) {
  for (const float score : bank_.scores({3})) EXPECT_GT(score, -10);
}

TEST_F(RisingAndFalling, SplitTheirScoresAmongTheStates) {
  const Symbols sequence = {0, 0, 1, 1, 1, 2, 2};
  Matrix by_state(2, 6);
  const std::vector<float> scores = bank_.scores(sequence, by_state);
  EXPECT_EQ(scores, bank_.scores(sequence));
  for (const int c : {0, 1}) EXPECT_GT(6 * mean(by_state.row(c)), scores[c]);  // by the transitions
  EXPECT_GT(mean(by_state.row(0)), mean(by_state.row(1)));
}

TEST_F(RisingAndFalling, LoadOnlyWithTheirOwnSizes) {
  EXPECT_EQ(DiscreteBank(bank_.save(), 2, 4).scores({0, 1, 2}), bank_.scores({0, 1, 2}));
  EXPECT_THROW(DiscreteBank(bank_.save(), 3, 4), Error);
  EXPECT_THROW(DiscreteBank(bank_.save(), 2, 5), Error);
}

}  // namespace
}  // namespace hymm::testing
