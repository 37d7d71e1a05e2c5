#include "core/numeric.h"
#include "kernels/multiply.h"
#include "learners/frame_trainer.h"
#include "support/each_target.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

constexpr int kNetworkOutputs = 3;

double cross_entropy_of(const FrameNetwork& network, const std::vector<Matrix>& sequences,
                        const std::vector<float>& dropout) {
  Matrix logits = network.forward(sequences, dropout).logits;
  kernels::log_softmax_rows(logits.view().col_range(0, kNetworkOutputs));
  double loss = 0;
  for (int t = 0; t < logits.rows(); ++t) loss -= logits(t, t % kNetworkOutputs);
  return loss;
}

TEST(FrameNetwork, GradientsMatchFiniteDifferences) {
  on_each_target([] {
    Random random(5);
    FrameNetwork network({.width = 5, .dilations = {1, 2}}, 2, kNetworkOutputs, random);
    for (float& weight : network.layers().back().weights.values()) weight = random.normal();
    const std::vector<Matrix> sequences = {random_matrix(7, 2, random),
                                           random_matrix(2, 2, random)};
    std::vector<float> dropout(25, 1.25F);
    dropout[3] = dropout[11] = 0;

    FrameNetwork::Trace trace = network.forward(sequences, dropout);
    for (int t = 0; t < trace.logits.rows(); ++t) {
      cross_entropy_gradient(trace.logits.row(t).first(kNetworkOutputs), t % kNetworkOutputs, 0);
      std::ranges::fill(trace.logits.row(t).subspan(kNetworkOutputs), 0.0F);
    }
    const std::vector<Matrix> gradients = network.backward(std::move(trace), dropout);

    constexpr float kStep = 1e-3F;
    for (int l = 0; l < length(gradients); ++l) {
      Matrix numeric = gradients[l];
      for (std::size_t i = 0; i < numeric.size(); ++i) {
        float& weight = network.layers()[l].weights.values()[i];
        weight += kStep;
        const double above = cross_entropy_of(network, sequences, dropout);
        weight -= 2 * kStep;
        numeric.values()[i] = (above - cross_entropy_of(network, sequences, dropout)) / (2 * kStep);
        weight += kStep;
      }
      EXPECT_TRUE(near(gradients[l], numeric, 0.02)) << "layer " << l;
    }
  });
}

TEST(FrameTrainer, OrthogonalizingEvensOutTheDirections) {
  Random random(1);
  Matrix matrix = random_matrix(40, 8, random);
  for (int r = 0; r < matrix.rows(); ++r) matrix(r, 0) *= 10;
  matrix = orthogonalized(matrix);
  Matrix identity(8, 8);
  for (int i = 0; i < 8; ++i) identity(i, i) = 1;
  EXPECT_TRUE(near(kernels::product(kernels::transposed(matrix), matrix), identity, 0.6));
}

TEST(FrameTrainer, LearnsATargetThatNeedsContext) {
  const Teacher teacher = [](std::int64_t, Random& random) {
    Lesson lesson{random_matrix(12, 1, random)};
    for (int t = 0; t < 12; ++t)
      lesson.targets.push_back(lesson.frames(std::max(0, t - 4), 0) > 0 ? 1 : 0);
    return lesson;
  };
  Random random(1);
  FrameTrainer trainer(FrameNetwork({.width = 16, .dilations = {1}}, 1, 2, random),
                       {.steps = 200, .batch = 8, .dropout = 0}, random);
  Job job;
  trainer.train_until(200, teacher, job);

  int right = 0;
  for (int i = 0; i < 50; ++i) {
    const Lesson lesson = teacher(0, random);
    const Matrix logits = trainer.network().forward({&lesson.frames, 1}).logits;
    for (int t = 0; t < 6; ++t)
      right += argmax(logits.row(t).first(2)) == lesson.targets[2 * t] ? 1 : 0;
  }
  EXPECT_GT(right, 270);
}

}  // namespace
}  // namespace hymm::testing
