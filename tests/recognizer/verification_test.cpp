#include "recognizer/verification.h"

#include <gtest/gtest.h>

#include "core/numeric.h"

namespace hymm::testing {
namespace {

/// One member, whose held-out scores for class c are normal about means[c].
Verifier verifier_of(const std::vector<float>& means, float deviation, int each, double give_up) {
  TrainingSet set{.classes = length(means)};
  Evidence evidence{{.weight = 1}};
  Random random(1);
  for (int i = 0; i < each * set.classes; ++i) {
    set.probes.push_back({.label = i % set.classes});
    evidence.probe_scores.emplace_back(set.classes,
                                       means[i % set.classes] + deviation * random.normal());
  }
  return {Verifier({&evidence, 1}, set, give_up).save(), 1, set.classes};
}

double score_for(const Verifier& verifier, int claim, float raw) {
  return verifier.score(claim, [&](int, std::span<const int>) { return std::vector{raw}; });
}

TEST(Verifier, ScoresInStandardDeviationsAndGivesUpTheStatedShare) {
  const Verifier verifier = verifier_of({7}, 3, 4000, 0.1);
  EXPECT_NEAR(score_for(verifier, 0, 7), 0, 0.05);
  EXPECT_NEAR(score_for(verifier, 0, 1), -2, 0.1);
  EXPECT_NEAR(verifier.threshold(), -1.28, 0.08);
  EXPECT_LT(verifier_of({7}, 3, 20, 0).threshold(), -5);
}

TEST(Verifier, AsksMoreOfASteadySigner) {
  const Verifier verifier = verifier_of({10, 20}, 1, 100, 0.05);
  EXPECT_GT(score_for(verifier, 0, 12), score_for(verifier, 1, 17));
  EXPECT_LT(score_for(verifier, 0, 12), score_for(verifier, 1, 19));
}

TEST(Verifier, StaysFiniteOnIdenticalExamples) {
  const Verifier verifier = verifier_of({5}, 0, 6, 0.05);
  EXPECT_GE(score_for(verifier, 0, 5), verifier.threshold());
  EXPECT_LT(score_for(verifier, 0, 4), verifier.threshold());
}

}  // namespace
}  // namespace hymm::testing
