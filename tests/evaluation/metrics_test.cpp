#include "evaluation/metrics.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/random.h"

namespace hymm::evaluation {
namespace {

TEST(Intervals, WilsonMatchesPublishedValues) {
  // As scipy.stats.binomtest(k, n).proportion_ci(method="wilson") gives them.
  EXPECT_NEAR(wilson_interval(81 / 263.0, 263).low, 0.2553, 1e-4);
  EXPECT_NEAR(wilson_interval(81 / 263.0, 263).high, 0.3662, 1e-4);
  EXPECT_NEAR(wilson_interval(0, 20).high, 0.1611, 1e-4);
  EXPECT_NEAR(wilson_interval(1, 20).low, 0.8389, 1e-4);
  EXPECT_EQ(wilson_interval(1, 20).high, 1);
}

TEST(Intervals, CoverTheTruthWhenSpeakersDiffer) {
  constexpr int kRuns = 400;
  Random random(1);
  Share clustered;
  Share naive;
  for (int run = 0; run < kRuns; ++run) {
    std::vector<Share> speakers(6);
    Share all;
    for (Share& speaker : speakers) {
      const float accuracy = random.uniform(0.6F, 1);
      for (int take = 0; take < 100; ++take) speaker.add(random.chance(accuracy));
      all = {all.count + speaker.count, all.total + speaker.total};
    }
    const auto covers = [](Interval interval) { return interval.low < 0.8 && 0.8 < interval.high; };
    clustered.add(covers(clustered_interval(speakers, all.total)));
    naive.add(covers(wilson_interval(all.value(), all.total)));
  }
  EXPECT_NEAR(clustered.value(), 0.95, 0.03);
  EXPECT_LT(naive.value(), 0.6);
}

TEST(Scores, FollowFromTrialsAsWorkedByHand) {
  const Evaluation evaluation{.examples = {{.group = "x"}, {.group = "x"}, {.group = "y"}, {}},
                              .labels = {"a", "b", "_unknown_"}};
  Score score{.trials = {{0, 0, 0, 0, 0.99, false},
                         {1, 0, 1, 0, 0.95, false},
                         {2, 0, 1, 1, 0.10, true},
                         {3, 0, 2, 0, 0.10, true},
                         {0, 1, 0, 0, 0.99, false},
                         {3, 1, 2, 1, 0.99, false}}};
  summarize(evaluation, score);

  EXPECT_EQ(score.right.total, 4);
  EXPECT_EQ(score.right.count, 3);  // the refused answer was right, and counts so
  EXPECT_EQ(score.refused.value(), 0.25);
  EXPECT_EQ(score.unknown_refused.value(), 0.5);
  EXPECT_DOUBLE_EQ(score.split_mean, 5.0 / 6);
  EXPECT_DOUBLE_EQ(score.split_deviation, std::sqrt(2.0) / 6);
  EXPECT_EQ(score.interval.low, wilson_interval(0.75, 3).low);  // three examples, not four trials
  ASSERT_EQ(score.classes.size(), 2);
  EXPECT_EQ(score.classes[1].right.value(), 0.5);
  ASSERT_EQ(score.groups.size(), 2);
  EXPECT_EQ(score.groups[0].right.total, 3);
  ASSERT_EQ(score.confusions.size(), 1);
  EXPECT_EQ(score.confusions[0].label, 1);
  EXPECT_EQ(score.confusions[0].best, 0);

  const std::vector<Finding> findings = find_mislabelled(score, evaluation.unknown_label());
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].example, 1);
  EXPECT_EQ(findings[0].other, 0);
}

}  // namespace
}  // namespace hymm::evaluation
