#include <numbers>

#include "core/numeric.h"
#include "hmm/bank.h"
#include "kernels/elementwise.h"
#include "kernels/mixture.h"
#include "support/each_target.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

const HmmPriors kNoPriors{.gaussians = {.variance_floor = 1e-3F,
                                        .variance_frames = 0,
                                        .mean_frames = 0,
                                        .weight_frames = 0},
                          .transitions = 0};

/// Three states in a row that stay with probability 0.8. Their means are (-3, 0), (0, 3) and
/// (3, 0), and their deviations 0.5.
std::vector<LabelledSequence> sampled_sequences(int count) {
  Random random(3);
  std::vector<LabelledSequence> sequences;
  for (int i = 0; i < count; ++i) {
    std::vector<int> states;
    for (int state = 0; state < 3; state += random.chance(0.2F) ? 1 : 0) states.push_back(state);
    Matrix frames = random_matrix(length(states), 2, random);
    kernels::scale_in_place(frames.values(), 0.5F);
    for (int t = 0; t < frames.rows(); ++t) {
      frames(t, 0) += 3.0F * (states[t] - 1);
      frames(t, 1) += states[t] == 1 ? 3 : 0;
    }
    sequences.push_back({frames, 0, i % 2});
  }
  return sequences;
}

TEST(GaussianMixtures, MatchTheDensityFormula) {
  Random random(1);
  const Matrix weights = matrix_of({{0.3, 0.7}, {0.9, 0.1}});
  const Matrix means = random_matrix(4, 19, random);
  Matrix variances = random_matrix(4, 19, random);
  kernels::exp_in_place(variances.values(), 0.3F);
  const Matrix frames = random_matrix(5, 19, random);

  Matrix expected(5, 2);
  for (int t = 0; t < 5; ++t) {
    std::array<double, 2> densities{};
    for (int g = 0; g < 4; ++g) {
      double density = weights(g / 2, g % 2);
      for (int d = 0; d < 19; ++d) {
        density *= std::exp(-square(frames(t, d) - means(g, d)) / (2 * variances(g, d))) /
                   std::sqrt(2 * std::numbers::pi * variances(g, d));
      }
      densities[g / 2] += density;
    }
    for (int s = 0; s < 2; ++s) expected(t, s) = std::log(densities[s]);
  }
  on_each_target([&] {
    const GaussianMixtures mixtures(weights, means, variances);
    const Matrix scores = mixtures.evaluate(kernels::with_squares(frames)).states;
    EXPECT_TRUE(near(scores.view().col_range(0, 2), expected, 1e-3));
  });
}

TEST(GaussianHmm, TrainingNeverLowersItsObjective) {
  const std::vector<LabelledSequence> sequences = sampled_sequences(20);
  for (const auto training : {HmmOptions::Training::baum_welch, HmmOptions::Training::viterbi}) {
    for (const Topology& topology : {Topology::left_to_right(3, true), Topology::ergodic(3)}) {
      on_each_target([&] {
        Random random(2);
        GaussianHmm hmm{topology,
                        {Matrix(3, 2, 0.5F), random_matrix(6, 2, random), Matrix(6, 2, 4)}};
        std::vector<double> objectives;
        for (int iteration = 0; iteration < 12; ++iteration) {
          GaussianHmm::Statistics statistics = hmm.zero_statistics();
          for (const LabelledSequence& sequence : sequences) {
            hmm.accumulate(kernels::with_squares(sequence.frames), training, statistics);
          }
          if (iteration > 0) {
            EXPECT_GE(statistics.log_likelihood, objectives.back() - 1e-2);
          }
          objectives.push_back(statistics.log_likelihood);
          hmm = hmm.reestimated(statistics, kNoPriors);
        }
        EXPECT_GT(objectives.back(), objectives.front() + 100);
      });
    }
  }
}

TEST(Bank, RecoversTheParametersThatMadeTheData) {
  Job job;
  const BankPlan plan{.hmm = {.states = 3, .mixtures = 1, .skips = false}, .priors = kNoPriors};
  const GaussianHmm hmm = train_bank(sampled_sequences(400), 1, 0, plan, job).bank.front();
  EXPECT_TRUE(near(hmm.emissions.means(), matrix_of({{-3, 0}, {0, 3}, {3, 0}}), 0.05));
  EXPECT_TRUE(near(hmm.emissions.variances(), Matrix(3, 2, 0.25F), 0.03));
  EXPECT_TRUE(near(hmm.topology.transition_probabilities(),
                   matrix_of({{0.8, 0.2, 0}, {0, 0.8, 0.2}, {0, 0, 1}}), 0.03));
}

TEST(Bank, SplittingFindsBothModes) {
  Random random(4);
  Matrix frames = random_matrix(600, 1, random);
  for (int t = 0; t < frames.rows(); ++t) frames(t, 0) += t % 3 == 0 ? 4 : -4;
  Job job;
  const BankPlan plan{.hmm = {.states = 1, .mixtures = 2, .iterations = 60}, .priors = kNoPriors};
  const std::vector<LabelledSequence> sequences = {{frames}};
  const GaussianMixtures found = train_bank(sequences, 1, 0, plan, job).bank.front().emissions;
  EXPECT_TRUE(near(found.means(), matrix_of({{-4}, {4}}), 0.2));
  EXPECT_TRUE(near(found.weights(), matrix_of({{2.0 / 3, 1.0 / 3}}), 0.01));
}

TEST(Bank, AHeldOutFoldLeavesNoTraceInTheMeans) {
  std::vector<LabelledSequence> sequences = {{Matrix(4, 1, 1), 0, 0}, {Matrix(4, 1, 3), 0, 1}};
  Job job;
  const TrainedBank trained = train_bank(sequences, 1, 2, {.hmm = {.states = 1}}, job);
  EXPECT_FLOAT_EQ(trained.bank.front().emissions.means()(0, 0), 2);
  EXPECT_FLOAT_EQ(trained.without_fold[0].front().emissions.means()(0, 0), 3);
  EXPECT_FLOAT_EQ(trained.without_fold[1].front().emissions.means()(0, 0), 1);
}

TEST(Bank, DegenerateDataEndsInAValidModelWithOneBackground) {
  const std::vector<LabelledSequence> sequences = {
      {Matrix(1, 2), 0}, {Matrix(3, 2), 0}, {Matrix(400, 2, 1), 1}};
  Job job;
  const Bank bank =
      train_bank(sequences, 2, 0, {.hmm = {.states = 12, .mixtures = 3}, .background = true}, job)
          .bank;
  for (const GaussianHmm& hmm : bank) {
    EXPECT_TRUE(all_finite(hmm.emissions.means().values()));
    EXPECT_GT(std::ranges::min(hmm.emissions.variances().values()), 0);
    const Matrix transitions = hmm.topology.transition_probabilities();
    for (int s = 0; s < transitions.rows(); ++s) {
      EXPECT_NEAR(kernels::sum(transitions.row(s)), 1, 1e-5);
      EXPECT_NEAR(kernels::sum(hmm.emissions.weights().row(s)), 1, 1e-5);
    }
  }
  EXPECT_TRUE(near(bank[0].emissions.means().view().row_range(0, 3),
                   bank[1].emissions.means().view().row_range(13 * 3, 3), 0));
}

}  // namespace
}  // namespace hymm::testing
