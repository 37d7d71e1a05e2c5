#include "learners/pairwise_svms.h"

#include "core/numeric.h"
#include "hymm/error.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

// With one example a class, the system of Suykens and Vandewalle solves in closed form: the bias is
// 0 and the weights are +-1 / (1 + ridge - k), where k is the kernel between the two.
TEST(PairwiseSvms, MatchTheClosedFormForOneExampleAClass) {
  const std::vector<Matrix> examples = {matrix_of({{-1}}), matrix_of({{0}}), matrix_of({{1}})};
  Job job;
  const PairwiseSvms trained(examples, {{0, 2}, {1, 2}}, {Kernel::exponential}, 0.5F, job);
  const auto kernel = [](double distance) { return std::exp(-distance / std::sqrt(4.0 / 3)); };
  const auto first = static_cast<float>((kernel(1.25) - kernel(0.75)) / (1.5 - kernel(2)));
  const auto second = static_cast<float>((kernel(0.25) - kernel(0.75)) / (1.5 - kernel(1)));

  const PairwiseSvms loaded(trained.save(), 1, 3);
  EXPECT_TRUE(near(loaded.margins(std::vector{0.25F}, std::vector{2, 0, 1}),
                   matrix_of({{0, -first, -second}, {first, 0, 0}, {second, 0, 0}}), 1e-4));
  EXPECT_THROW(PairwiseSvms(trained.save(), 2, 3), Error);
  EXPECT_THROW(PairwiseSvms(trained.save().set("pairs", std::vector{0, 1}), 1, 3), Error);
}

TEST(PairwiseSvms, FindASmallClassBesideALargeOneWithEveryKernel) {
  Random random(1);
  std::vector<Matrix> examples = {random_matrix(100, 2, random), random_matrix(3, 2, random)};
  for (float& value : examples[1].values()) value = 1.5F + value / 4;
  Job job;
  for (const Kernel type :
       {Kernel::gaussian, Kernel::exponential, Kernel::linear, Kernel::polynomial}) {
    const PairwiseSvms machines(examples, {{0, 1}}, {type}, 1, job);
    EXPECT_LT(machines.margins(std::vector{1.5F, 1.5F}, indices(2))(0, 1), 0);
    EXPECT_GT(machines.margins(std::vector{0.0F, 0.0F}, indices(2))(0, 1), 0);
  }
}

}  // namespace
}  // namespace hymm::testing
