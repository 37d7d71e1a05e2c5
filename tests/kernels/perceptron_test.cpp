#include "kernels/perceptron.h"

#include "support/each_target.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

TEST(Rprop, GrowsHalvesOrKeepsEachStep) {
  on_each_target([] {
    // The sign holds; holds at the largest step; flips; is new; is zero.
    const Matrix gradient = matrix_of({{7, -1e-30F, 3, -2, 0}});
    Matrix signs = matrix_of({{1, -1, -1, 0, 1}});
    Matrix steps = matrix_of({{1, 1.9F, 1, 1, 1}});
    Matrix weights(1, 5);
    kernels::rprop_step(gradient.values(), {steps.values(), signs.values()}, 2, weights.values());
    EXPECT_TRUE(near(steps, matrix_of({{1.2F, 2, 0.5F, 1, 1}}), 1e-6));
    EXPECT_TRUE(near(weights, matrix_of({{-1.2F, 2, 0, 1, 0}}), 1e-6));
    EXPECT_EQ(signs, matrix_of({{1, -1, 0, -1, 0}}));
  });
}

TEST(BackThroughSigmoid, MultipliesByTheSlope) {
  on_each_target([] {
    Matrix errors(1, 19, 8);
    kernels::back_through_sigmoid(Matrix(1, 19, 0.25F).values(), errors.values());
    EXPECT_EQ(errors, Matrix(1, 19, 1.5F));
  });
}

}  // namespace
}  // namespace hymm::testing
