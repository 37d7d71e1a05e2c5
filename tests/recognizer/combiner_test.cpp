#include "recognizer/members/combiner.h"

#include "core/numeric.h"
#include "hymm/error.h"
#include "hymm/options.h"
#include "recognizer/members/segment_svm.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

using Combiner = CommitteeOptions::Combiner;

/// Three members on four classes, such that every rule has another winner.
Matrix combined(const CommitteeOptions& options) {
  const Matrix outputs =
      matrix_of({{1.0F, 0.1F, 0.6F, 0.55F}, {0.2F, 0.9F, 0.8F, 0.60F}, {0.0F, 0.7F, 0.5F, 0.65F}});
  return Matrix(as_row(combine(outputs, ranks_of(options, outputs.rows()))));
}

TEST(Combiner, NoSegAndTop1SegTakeTheBestOutput) {
  for (const Combiner combiner : {Combiner::no_seg, Combiner::top1_seg}) {
    EXPECT_TRUE(near(combined({.combiner = combiner}), matrix_of({{1, 0.9F, 0.8F, 0.65F}}), 1e-6));
  }
}

TEST(Combiner, TopNSegIsTheDefaultAndSumsTheBestTwo) {
  EXPECT_TRUE(near(combined({}), matrix_of({{1.2F, 1.6F, 1.4F, 1.25F}}), 1e-6));
}

TEST(Combiner, SumSegSumsAll) {
  const Matrix sums = matrix_of({{1.2F, 1.7F, 1.9F, 1.8F}});
  EXPECT_TRUE(near(combined({.combiner = Combiner::sum_seg}), sums, 1e-6));
  EXPECT_TRUE(near(combined({.top_n = 5}), sums, 1e-6));
}

TEST(Combiner, TopSegMToNLeavesOutTheHighest) {
  EXPECT_TRUE(near(combined({.combiner = Combiner::top_seg_m_to_n, .top_m = 2, .top_n = 3}),
                   matrix_of({{0.2F, 0.8F, 1.1F, 1.15F}}), 1e-6));
  EXPECT_THROW(combined({.combiner = Combiner::top_seg_m_to_n, .top_m = 3, .top_n = 2}),
               OptionError);
}

TEST(SegmentVote, ADuelGoesToTheMostWinsAndACycleToTheFirst) {
  EXPECT_EQ(duel_winner(matrix_of({{0, 9, -1}, {-9, 0, -1}, {1, 1, 0}})), 2);
  EXPECT_EQ(duel_winner(matrix_of({{0, -1, 1}, {1, 0, -1}, {-1, 1, 0}})), 0);
  EXPECT_EQ(duel_winner(Matrix(3, 3)), 0);
}

TEST(SegmentVote, TheMajorityWinsAndTheHmmsBreakTies) {
  const auto winner = [](std::vector<int> votes) {
    return argmax(SegmentSvm::Ballot{{-9, -50, 2, -30}, {2, 0, 3}, std::move(votes)}.decisions());
  };
  EXPECT_EQ(winner({4, 4, 5}), 3);
  EXPECT_EQ(winner({5, 5, 3}), 2);
  EXPECT_EQ(winner({1, 6, 6}), 0);
  EXPECT_EQ(winner({0, 0, 1}), 3);
  EXPECT_EQ(winner({0, 0, 0}), 2);
}

TEST(PaperOptions, TakeMembersInAnyOrder) {
  TrainOptions options;
  const Settings settings = options.settings();
  EXPECT_EQ(settings.get("members"), "auto");
  settings.set("members", "gmdh,hmm,gmdh");
  EXPECT_EQ(settings.get("members"), "hmm,gmdh");
  for (const char* wrong : {"", "hmm,", "svm"})
    EXPECT_THROW(settings.set("members", wrong), OptionError);
}

}  // namespace
}  // namespace hymm::testing
