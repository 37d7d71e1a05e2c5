#include "kernels/elementwise.h"

#include <gmock/gmock.h>

#include "core/numeric.h"
#include "support/each_target.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

std::vector<float> evenly(float low, float high, int count) {
  std::vector<float> values(count);
  for (int i = 0; i < count; ++i) values[i] = low + (high - low) * i / (count - 1);
  return values;
}

TEST(Elementwise, ExpAndLogMatchTheLibraryOverTheirRange) {
  on_each_target([] {
    const std::vector<float> x = evenly(-79, 87, 1001);
    std::vector<float> y = x;
    kernels::exp_in_place(y);
    for (int i = 0; i < length(x); ++i) ASSERT_NEAR(y[i] / std::exp(double{x[i]}), 1, 5e-7);
    kernels::log_in_place(y);
    for (int i = 0; i < length(x); ++i) ASSERT_NEAR(y[i], x[i], 5e-7 * (1 + std::abs(x[i])));
  });
}

TEST(Elementwise, ExpAndLogAreSafePastTheirRange) {
  on_each_target([] {
    std::vector<float> x = {-1e30F, -200, 1e30F};
    kernels::exp_in_place(x);
    EXPECT_THAT(x, ::testing::ElementsAre(0, 0, ::testing::FloatNear(1.6516e38F, 1e35F)));
    x = {0, -1};
    kernels::log_in_place(x);
    EXPECT_THAT(x, ::testing::Each(::testing::FloatNear(std::log(1e-37F), 1e-3F)));
  });
}

TEST(Elementwise, ReductionsSeeEveryElementAndNoOther) {
  on_each_target([] {
    for (int count = 2; count < 40; ++count) {
      const std::vector<float> x = evenly(-count, -1, count);
      EXPECT_NEAR(kernels::sum(x), -count * (count + 1) / 2.0, 1e-3);
      EXPECT_NEAR(kernels::dot(x, x), count * (count + 1) * (2 * count + 1) / 6.0, 1e-2);
      EXPECT_NEAR(kernels::maximum(x), -1, 1e-5);
    }
  });
}

TEST(Elementwise, SoftmaxOfLargeScores) {
  on_each_target([] {
    std::vector<float> x = {1000, 1000 + std::log(3.0F), -1000};
    EXPECT_NEAR(kernels::softmax_in_place(x), 1000 + std::log(4.0), 1e-3);
    EXPECT_TRUE(near(as_row(x), matrix_of({{0.25, 0.75, 0}}), 1e-4));
  });
}

TEST(Elementwise, SmallCasesWorkedByHand) {
  on_each_target([] {
    Matrix x = matrix_of({{4, 9, -1}, {0, 1, 16}});
    kernels::sqrt_in_place(x.values());
    kernels::scale_in_place(x.values(), 2, 1);
    kernels::add_scaled(x.row(0), -1, x.row(1));
    kernels::standardize_rows(x, std::vector<float>{5, 7, 1}, std::vector<float>{1, 0.5, 100});
    EXPECT_EQ(x, matrix_of({{0, 0, 0}, {-9, -5.5, 700}}));
    kernels::sigmoid_in_place(x.values());
    EXPECT_TRUE(near(x, matrix_of({{0.5, 0.5, 0.5}, {0.0001234, 0.0040701, 1}}), 1e-6));
  });
}

}  // namespace
}  // namespace hymm::testing
