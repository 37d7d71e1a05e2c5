#include "recognizer/fusion.h"

#include <gmock/gmock.h>

#include "core/numeric.h"
#include "recognizer/weighing.h"

namespace hymm::testing {
namespace {

constexpr int kFusedClasses = 12;

struct Trial {
  std::vector<Probe> probes;
  std::vector<Evidence> evidence;
};

/// Each member's scores are standard normal, and higher by its skill for the true class. The best
/// weight of such a member is its skill.
Trial trial_with(const std::vector<float>& skills, float prior_weight,
                 int classes = kFusedClasses) {
  Random random(1);
  Trial trial;
  for (int i = 0; i < 1500; ++i) trial.probes.push_back({.label = i % classes});
  for (const float skill : skills) {
    trial.evidence.push_back({{.weight = prior_weight, .fit_weight = 1}});
    for (const Probe& probe : trial.probes) {
      std::vector<float>& scores = trial.evidence.back().probe_scores.emplace_back(classes);
      for (float& score : scores) score = random.normal();
      scores[probe.label] += skill;
    }
  }
  return trial;
}

TEST(Weighing, FindsTheWeightsThatCalibrate) {
  const Trial trial = trial_with({2, 1}, 1, 6);
  const std::vector<const Evidence*> members = {&trial.evidence.front(), &trial.evidence.back()};
  EXPECT_THAT(weigh_members(members, trial.probes),
              ::testing::ElementsAre(::testing::FloatNear(2, 0.25), ::testing::FloatNear(1, 0.25)));
}

TEST(Weighing, KeepsTheRolesWeightsWithNothingHeldOut) {
  const Evidence member{{.weight = 3}};
  EXPECT_THAT(weigh_members(std::vector{&member}, {}), ::testing::ElementsAre(3));
}

TEST(Familiarity, GivesUpTheShareThatIsAsked) {
  Random random(1);
  std::vector<float> fits(4000);
  for (float& fit : fits) fit = random.normal();
  const Familiarity familiarity(fits, 0.1);
  const auto refused =
      std::ranges::count_if(fits, [&](float fit) { return !familiarity.accepts(fit); });
  EXPECT_NEAR(refused / 4000.0, 0.1, 0.01);
  EXPECT_GT(familiarity.probability_known(0), 0.99);
  EXPECT_LT(familiarity.probability_known(-6), 0.01);
  EXPECT_TRUE(Familiarity(fits, 0).accepts(-100));
}

TEST(Fusion, AsksLaterMembersOnlyInDoubtAndOnlyAboutTheLeaders) {
  const Trial trial = trial_with({4, 4}, 4);
  const Fusion fusion(trial.evidence, trial.probes, 0.05);
  std::vector<int> asked_about;
  const auto decide = [&](float first, float second) {
    asked_about.clear();
    return fusion.decide(kFusedClasses, [&](int member, std::span<const int> candidates) {
      std::vector<float> scores;
      for (const int c : candidates) {
        if (member == 1) asked_about.push_back(c);
        scores.push_back(member == 1 ? (c == 7 ? 4 : 0) : c == 3 ? first : c == 7 ? second : -9);
      }
      return scores;
    });
  };
  EXPECT_EQ(decide(9, -9).best, 3);
  EXPECT_THAT(asked_about, ::testing::IsEmpty());

  const Decision doubtful = decide(4, 3.9F);
  EXPECT_THAT(asked_about, ::testing::ElementsAre(3, 7));
  EXPECT_EQ(doubtful.best, 7);
  EXPECT_NEAR(mean(doubtful.probabilities) * kFusedClasses, 1, 1e-9);
  EXPECT_FALSE(decide(-5, -9).accepted);
}

TEST(Fusion, DoubtsOnlyNearTiesThatFitAndGlancesStopAtAClearLeader) {
  const Trial trial = trial_with({4, 4}, 4);
  const Fusion fusion(Fusion(trial.evidence, trial.probes, 0.05).save(), 2);
  int members_asked = 0;
  const auto scoring = [&](float first, float second) {
    members_asked = 0;
    return [=, &members_asked](int /*member*/, std::span<const int> candidates) {
      ++members_asked;
      std::vector<float> scores;
      for (const int c : candidates) scores.push_back(c == 3 ? first : c == 7 ? second : -20);
      return scores;
    };
  };
  EXPECT_TRUE(fusion.in_doubt(fusion.decide(kFusedClasses, scoring(4, 3.9F))));
  EXPECT_FALSE(fusion.in_doubt(fusion.decide(kFusedClasses, scoring(4, 0))));
  EXPECT_FALSE(fusion.in_doubt(fusion.decide(kFusedClasses, scoring(-5, -5.1F))));

  EXPECT_EQ(argmax(fusion.glance(kFusedClasses, scoring(-5, -9))), 3);
  EXPECT_EQ(members_asked, 1);
  EXPECT_EQ(argmax(fusion.glance(kFusedClasses, scoring(3.9F, 4))), 7);
  EXPECT_EQ(members_asked, 2);
}

TEST(TrainingSet, FoldsKeepGroupsWholeAndLeaveNoClassEmpty) {
  TrainingSet set{.classes = 3};
  for (int i = 0; i < 24; ++i) {
    set.labels.push_back(i % 2);
    set.groups.push_back(i / 4);
  }
  set.labels.push_back(2);  // a class of one example
  set.groups.push_back(0);
  set.patterns.resize(set.labels.size());
  set.assign_folds(3, Random(1));
  EXPECT_TRUE(set.folds_by_group);
  for (int i = 0; i < 24; ++i) EXPECT_EQ(set.folds[i], set.folds[i / 4 * 4]);
  EXPECT_EQ(set.folds.back(), TrainingSet::kNoFold);

  set.groups = set.labels;  // as when writers are both
  set.assign_folds(3, Random(1));
  EXPECT_FALSE(set.folds_by_group);
  EXPECT_EQ(std::ranges::count(set.folds, 0), 8);
}

}  // namespace
}  // namespace hymm::testing
