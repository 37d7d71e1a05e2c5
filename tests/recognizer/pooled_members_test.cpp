#include <gtest/gtest.h>

#include "core/numeric.h"
#include "recognizer/members/kernel_member.h"
#include "recognizer/members/mean_member.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

class RowView final : public View {
 public:
  explicit RowView(int width) : width_(width) {}
  int width() const override { return width_; }
  Matrix of(const Pattern& pattern) const override { return pattern.values; }
  Record save() const override { return {}; }

 private:
  int width_;
};

class Duplicator final : public Augmenter {
 public:
  Variant vary(const Pattern& pattern, Random& /*random*/) const override { return {pattern}; }
};

/// Every example is a probe. Class c lies `separation` along axis c.
TrainingSet clusters(int classes, int each, float separation) {
  TrainingSet set{.classes = classes, .fold_count = 3};
  Random random(1);
  for (int i = 0; i < classes * each; ++i) {
    set.patterns.push_back({random_matrix(1, 30, random)});
    set.patterns[i].values(0, i / each) += separation;
    set.labels.push_back(i / each);
    set.folds.push_back(i % 3);
    set.probes.push_back({set.patterns[i], i / each, i % 3});
  }
  return set;
}

double held_out_accuracy(const TrainingSet& set, const KernelMemberOptions& options) {
  Job job;
  const TrainedMember trained = kernel_member(options)(set, Random(2), job);
  std::vector<int> right(set.size());
  for (int i = 0; i < set.size(); ++i) right[i] = argmax(trained.probe_scores[i]) == set.labels[i];
  return mean(right);
}

TEST(KernelMember, LearnsClustersButNeverScoresAProbeByItsOwnCopies) {
  for (const int basis_size : {100, 400}) {
    for (const Kernel type : {Kernel::gaussian, Kernel::linear}) {
      const KernelMemberOptions options{.view = std::make_shared<RowView>(30),
                                        .augmenter = std::make_shared<Duplicator>(),
                                        .rows = 300,
                                        .standardize = type == Kernel::linear,
                                        .components = 20,
                                        .kernel = {type},
                                        .basis_size = basis_size};
      EXPECT_GT(held_out_accuracy(clusters(3, 30, 10), options), 0.95);
      EXPECT_LT(held_out_accuracy(clusters(3, 30, 0), options), 0.5);
    }
  }
}

TEST(KernelMember, ScoresAreAbsolute) {
  const TrainingSet set = clusters(2, 20, 8);
  Job job;
  const MemberPointer member =
      kernel_member({.view = std::make_shared<RowView>(30)})(set, Random(2), job).member;
  EXPECT_TRUE(
      near(as_row(member->score(set.patterns[0], std::vector{1, 0})), matrix_of({{0, 1}}), 0.05));
  EXPECT_TRUE(near(as_row(member->score({Matrix(1, 30, 9)}, indices(2))), Matrix(1, 2), 0.01));
}

TEST(MeanMember, ScoresByTheDistanceToTheMeanOfOtherFolds) {
  TrainingSet set{.classes = 1, .labels = {0, 0, 0}, .folds = {0, 1, 1}, .fold_count = 2};
  for (const float value : {0.0F, 2.0F, 4.0F}) set.patterns.push_back({Matrix(1, 1, value)});
  set.probes.push_back({set.patterns[0], 0, 0});
  Job job;
  const TrainedMember trained = mean_member({{std::make_shared<RowView>(1)}})(set, Random(1), job);
  EXPECT_NEAR(trained.probe_scores[0][0], -std::log(9 / 1.5), 1e-4);
  EXPECT_NEAR(trained.member->score(set.patterns[0], indices(1))[0], -std::log(4 / (4.0 / 3)),
              1e-4);
}

}  // namespace
}  // namespace hymm::testing
