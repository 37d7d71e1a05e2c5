// Both papers' methods through the public API, on training sets of every shape.
#include <fmt/core.h>

#include <map>

#include "core/numeric.h"
#include "hymm/hymm.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

using Overrides = std::map<std::string, std::string>;

/// A noisy walk through four points that the label decides.
std::shared_ptr<const Signal> walk(int label, int steps, Random& random) {
  Random corners(1000 + label);
  Matrix values = resize_rows(random_matrix(4, 3, corners), steps);
  for (float& value : values.values()) value += 0.05F * random.normal();
  return std::make_shared<const Signal>(Series{std::move(values)});
}

std::vector<Example> walks(const std::vector<int>& sizes) {
  Random random(1);
  std::vector<Example> examples;
  for (int c = 0; c < length(sizes); ++c) {
    for (int i = 0; i < sizes[c]; ++i) {
      examples.push_back({.name = fmt::format("{}-{}", c, i),
                          .label = fmt::format("{}", c),
                          .signal = walk(c, 20 + random.below(10), random)});
    }
  }
  return examples;
}

Recognizer train_with(const std::vector<Example>& examples, const Overrides& overrides,
                      int threads = 1) {
  TrainOptions options;
  for (const auto& [name, value] : overrides) options.settings().set(name, value);
  return train(examples, options, {.threads = threads}).recognizer;
}

/// By the model as saved and loaded again, on a new walk of each class.
double share_of_walks_found(const Recognizer& trained) {
  const Recognizer loaded = Recognizer::from_bytes(trained.to_bytes());
  Random random(2);
  double right = 0;
  for (const std::string& label : loaded.classes()) {
    const auto signal = walk(std::stoi(label), 25, random);
    const Answer answer = loaded.recognize(*signal);
    EXPECT_EQ(answer.probabilities, trained.recognize(*signal).probabilities);
    right += answer.best == label ? 1 : 0;
  }
  return right / length(loaded.classes());
}

class PaperMethod : public ::testing::TestWithParam<std::string> {
 protected:
  static Recognizer trained_on(const std::vector<Example>& examples, int threads = 1) {
    return train_with(examples, {{"method", GetParam()}}, threads);
  }
};

TEST_P(PaperMethod, LearnsClassesOfAnySize) {
  for (const auto& sizes : std::vector<std::vector<int>>{{1, 1, 1}, {1}, {3, 120}, {1, 2, 9, 4}}) {
    EXPECT_EQ(share_of_walks_found(trained_on(walks(sizes))), 1) << ::testing::PrintToString(sizes);
  }
}

TEST_P(PaperMethod, LearnsMoreClassesThanItComparesInFull) {
  const Overrides many = {{"method", GetParam()}, {"states", "32"}, {"calibrate", "off"}};
  EXPECT_GT(share_of_walks_found(train_with(walks(std::vector(70, 2)), many)), 0.9);
}

TEST_P(PaperMethod, RefusesAStrangerToItsOneClass) {
  const Recognizer recognizer = trained_on(walks({30}));
  Random random(3);
  EXPECT_EQ(recognizer.recognize(*walk(0, 25, random)).label, "0");
  EXPECT_EQ(recognizer.recognize(*walk(1, 25, random)).label, "");
}

TEST_P(PaperMethod, TakesSequencesOfAnyLength) {
  std::vector<Example> examples = walks({4, 4});
  Random random(4);
  examples[0].signal = walk(0, 3, random);
  examples[1].signal = walk(0, 4000, random);
  const Recognizer recognizer = trained_on(examples);
  for (const int steps : {4, 4000}) {
    EXPECT_EQ(recognizer.recognize(*walk(1, steps, random)).best, "1");
  }
}

TEST_P(PaperMethod, GivesProbabilitiesEvenIfAllExamplesAreOneConstant) {
  std::vector<Example> examples = walks({4, 4});
  const auto flat = std::make_shared<const Signal>(Series{Matrix(20, 3, 1e9F)});
  for (Example& example : examples) example.signal = flat;
  const Recognizer loaded = Recognizer::from_bytes(trained_on(examples).to_bytes());
  EXPECT_NEAR(mean(loaded.recognize(*flat).probabilities), 0.5, 1e-6);
}

TEST_P(PaperMethod, GivesTheSameBytesOnAnyThreads) {
  const std::vector<Example> examples = walks({8, 8, 8});
  EXPECT_TRUE(trained_on(examples, 1).to_bytes() == trained_on(examples, 3).to_bytes());
}

INSTANTIATE_TEST_SUITE_P(Papers, PaperMethod, ::testing::Values("segment-svm", "committee"));

/// Each setting must change the model, and leave one that works.
void expect_each_setting_to_work(const std::string& method,
                                 const std::vector<Overrides>& settings) {
  const std::vector<Example> examples = walks({8, 8, 8, 8});
  const Overrides usual = {{"method", method}, {"calibrate", "off"}};
  const std::string usual_bytes = train_with(examples, usual).to_bytes();
  for (Overrides overrides : settings) {
    SCOPED_TRACE(::testing::PrintToString(overrides));
    overrides.insert(usual.begin(), usual.end());
    const Recognizer recognizer = train_with(examples, overrides);
    EXPECT_TRUE(recognizer.to_bytes() != usual_bytes);
    EXPECT_EQ(share_of_walks_found(recognizer), 1);
  }
}

TEST(PaperSettings, OfSegmentSvmAllWork) {
  expect_each_setting_to_work("segment-svm", {{{"codewords", "16"}},
                                              {{"quantizer", "k-means"}},
                                              {{"states", "3"}},
                                              {{"scoring", "forward"}},
                                              {{"training", "viterbi"}},
                                              {{"topology", "ergodic"}},
                                              {{"candidates", "1"}},
                                              {{"candidates", "16"}},
                                              {{"segments", "1"}},
                                              {{"segments", "64"}},
                                              {{"kernel", "gaussian"}},
                                              {{"kernel", "linear"}},
                                              {{"kernel", "polynomial"}, {"kernel-degree", "2"}},
                                              {{"kernel-width", "3"}},
                                              {{"ridge", "2"}},
                                              {{"segment-context", "2"}},
                                              {{"shifted-copies", "0"}}});
}

TEST(PaperSettings, OfTheCommitteeAllWork) {
  expect_each_setting_to_work("committee",
                              {{{"members", "hmm"}},
                               {{"members", "mlp"}},
                               {{"members", "ocon"}},
                               {{"members", "rbf"}},
                               {{"members", "gmdh"}},
                               {{"members", "hmm,mlp,ocon,rbf,gmdh"}},
                               {{"network-inputs", "per-model"}},
                               {{"scoring", "forward"}},
                               {{"committee-training", "standard"}},
                               {{"hmm-share", "0.25"}},
                               {{"committee-training", "k-fold"}, {"committee-folds", "20"}},
                               {{"combiner", "noseg"}},
                               {{"combiner", "sumseg"}},
                               {{"combiner", "topseg-mton"}, {"top-n", "3"}},
                               {{"hidden-units", "6"}},
                               {{"basis-functions", "3"}},
                               {{"epochs", "12"}},
                               {{"validation-share", "0"}},
                               {{"active-selection", "off"}}});
}

TEST(PaperSettings, SeatEachMemberOnceInAnyOrder) {
  using enum CommitteeOptions::Member;
  const std::vector<Example> examples = walks({4, 4});
  TrainOptions options{.method = Method::committee};
  options.papers.committee.members = {rbf, hmm, rbf, mlp, rbf, rbf};
  EXPECT_TRUE(train(examples, options).recognizer.to_bytes() ==
              train_with(examples, {{"method", "committee"}}).to_bytes());
}

}  // namespace
}  // namespace hymm::testing
