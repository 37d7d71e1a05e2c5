#include "core/numeric.h"
#include "hymm/error.h"
#include "learners/gmdh.h"
#include "learners/mlp.h"
#include "learners/net_per_class.h"
#include "learners/rbf.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

/// Two classes that no line separates: the first two inputs have one sign, or two.
LabelledRows quadrants(int count, Random random) {
  Matrix inputs = random_matrix(count, 3, random);
  std::vector<int> labels(count);
  for (int r = 0; r < count; ++r) {
    labels[r] = inputs(r, 0) * inputs(r, 1) > 0 ? 1 : 0;
    for (const int c : {0, 1}) inputs(r, c) += std::copysign(0.3F, inputs(r, c));
  }
  return LabelledRows::balanced(std::move(inputs), std::move(labels), 2);
}

double share_right(const Classifier& classifier, const LabelledRows& examples) {
  const Matrix outputs = classifier.outputs(examples.inputs);
  double right = 0;
  for (int r = 0; r < outputs.rows(); ++r) right += argmax(outputs.row(r)) == examples.labels[r];
  return right / outputs.rows();
}

std::vector<ClassifierPointer> every_network(const LabelledRows& examples, int threads) {
  Job job({.threads = threads});
  const MlpOptions options{.hidden_units = 8, .epochs = 60};
  const auto small_mlp = [&](const LabelledRows& own, Random random) {
    return std::make_shared<Mlp>(own, options, random, job);
  };
  const auto gmdh = [&](const LabelledRows& own, Random random) {
    return std::make_shared<Gmdh>(own, random, job);
  };
  return {std::make_shared<Mlp>(examples, options, Random(1), job),
          std::make_shared<RbfNetwork>(examples, 24, Random(1), job),
          std::make_shared<NetPerClass>(examples, small_mlp, Random(1), job),
          std::make_shared<NetPerClass>(examples, gmdh, Random(1), job)};
}

TEST(Networks, LearnACurvedBorderAlikeOnAnyThreadsAndSurviveSaving) {
  const LabelledRows training = quadrants(700, Random(1));
  const LabelledRows unseen = quadrants(200, Random(2));
  const auto networks = every_network(training, 1);
  const auto threaded = every_network(training, 3);
  for (int n = 0; n < length(networks); ++n) {
    SCOPED_TRACE(n);
    EXPECT_GT(share_right(*networks[n], unseen), 0.95);
    const Matrix outputs = networks[n]->outputs(unseen.inputs);
    EXPECT_EQ(threaded[n]->outputs(unseen.inputs), outputs);
    EXPECT_EQ(load_classifier(networks[n]->save(), 3, 2)->outputs(unseen.inputs), outputs);
    EXPECT_THROW(load_classifier(networks[n]->save(), 1, 2), Error);
    EXPECT_THROW(load_classifier(networks[n]->save(), 3, 3), Error);
  }
}

TEST(Networks, LearnFromOneExampleAClass) {
  const auto examples = LabelledRows::balanced(matrix_of({{1, -1, 0}, {-1, 1, 0}}), {0, 1}, 2);
  for (const auto& network : every_network(examples, 1)) {
    EXPECT_EQ(share_right(*network, examples), 1) << network->save().type();
  }
}

TEST(Mlp, HasTheGradientOfFiniteDifferences) {
  Random random(3);
  const LabelledRows examples{.inputs = random_matrix(5, 4, random),
                              .labels = {0, 2, LabelledRows::kNone, 1, 2},
                              .weights = {1, 0.5F, 2, 1, 0.25F},
                              .classes = 3};
  MlpWeights weights = {random_matrix(5, 6, random), random_matrix(7, 3, random)};
  Job job;
  const MlpWeights gradient = mlp_gradient(weights, examples, job);
  constexpr float kStep = 0.02F;
  for (const int layer : {0, 1}) {
    for (std::size_t i = 0; i < weights[layer].size(); ++i) {
      const auto loss_at = [&](float offset) {
        MlpWeights moved = weights;
        moved[layer].values()[i] += offset;
        return mlp_loss(moved, examples, job);
      };
      EXPECT_NEAR(gradient[layer].values()[i], (loss_at(kStep) - loss_at(-kStep)) / (2 * kStep),
                  3e-3);
    }
  }
}

TEST(Mlp, SumsItsGradientOverBlocksOfRows) {
  const LabelledRows examples = quadrants(601, Random(4));
  Random random(4);
  const MlpWeights weights = {random_matrix(4, 5, random), random_matrix(6, 2, random)};
  Job job;
  double by_row = 0;
  for (int r = 0; r < examples.size(); ++r) {
    by_row += mlp_gradient(weights, examples.subset({&r, 1}), job)[0](1, 2);
  }
  EXPECT_NEAR(mlp_gradient(weights, examples, job)[0](1, 2), by_row, 1e-3);
}

TEST(Mlp, StopsBeforeItMemorisesNoise) {
  Random random(5);
  std::vector<int> labels(120);
  for (int& label : labels) label = random.below(2);
  const auto noise = LabelledRows::balanced(random_matrix(120, 30, random), labels, 2);
  Job job;
  EXPECT_GT(
      share_right(Mlp(noise, {.hidden_units = 20, .validation_share = 0}, random, job), noise),
      0.98);
  EXPECT_LT(
      share_right(Mlp(noise, {.hidden_units = 20, .validation_share = 0.3}, random, job), noise),
      0.8);
}

TEST(RbfNetwork, ComputesThePapersSumOfGaussians) {
  Record record("rbf");
  record.set("centres", matrix_of({{0, 0}, {1, 2}})).set("spreads", matrix_of({{1, 4}, {2, 0.5F}}));
  record.set("weights", matrix_of({{2}, {-3}, {0.5F}}));
  const double expected =
      2 * std::exp(-(9 / 2.0 + 1 / 8.0)) - 3 * std::exp(-(4 / 4.0 + 1 / 1.0)) + 0.5;
  EXPECT_NEAR(RbfNetwork(record, 2, 1).outputs(matrix_of({{3, 1}}))(0, 0), expected, 1e-5);
}

TEST(Gmdh, FindsAnExactQuadraticAmongIdleInputs) {
  Random random(6);
  LabelledRows examples{.inputs = random_matrix(80, 5, random), .classes = 1};
  for (int r = 0; r < 80; ++r) {  // the target is (1 + x1 x3) / 2
    examples.inputs(r, 1) = r % 2 == 0 ? 1 : -1;
    examples.inputs(r, 3) = r % 4 < 2 ? 1 : -1;
    examples.labels.push_back(r % 4 == 0 || r % 4 == 3 ? 0 : LabelledRows::kNone);
    examples.weights.push_back(1);
  }
  Job job;
  EXPECT_TRUE(near(Gmdh(examples, random, job).outputs(examples.inputs), examples.targets(), 0.01));
}

TEST(SetAside, TakesAShareOfEachLabelButNeverItsLast) {
  const std::vector<int> labels = {0, 1, 1, 1, 1, 2, 2, 2};
  std::vector<int> taken(3);
  for (const int i : set_aside(labels, 0.5, Random(1)).set_aside) ++taken[labels[i]];
  EXPECT_EQ(taken, (std::vector{0, 2, 1}));
  EXPECT_EQ(set_aside(labels, 1, Random(1)).kept.size(), 3);
}

}  // namespace
}  // namespace hymm::testing
