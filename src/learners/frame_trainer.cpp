#include "learners/frame_trainer.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

// A batch is always cut into the same shards, so that sums do not depend on the threads.
constexpr int kShardSize = 4;

/// 0 with probability `share`, and else what keeps the mean at 1.
std::vector<float> dropout_factors(int count, float share, Random& random) {
  constexpr int kPeriod = 1021;  // a prime, so that no two rows are alike
  if (share <= 0) return {};
  std::vector<float> factors(count);
  for (int i = 0; i < std::min(count, kPeriod); ++i) {
    factors[i] = random.chance(share) ? 0 : 1 / (1 - share);
  }
  for (int i = kPeriod; i < count; i += kPeriod) {
    std::copy_n(factors.begin(), std::min(kPeriod, count - i), factors.begin() + i);
  }
  return factors;
}

/// A short warm-up, and then a straight line down to nothing.
float rate_share(int step, int steps) {
  constexpr float kWarmUp = 0.03F;
  const float done = (step + 0.5F) / steps;
  return std::min(done / kWarmUp, (1 - done) / (1 - kWarmUp));
}

void blend(const Matrix& fresh, float share, Matrix& running) {
  kernels::scale_in_place(running.values(), 1 - share);
  kernels::add_scaled(fresh.values(), share, running.values());
}

}  // namespace

void cross_entropy_gradient(std::span<float> logits, int target, float smoothing) {
  if (target < 0) smoothing = 1;
  kernels::softmax_in_place(logits);
  kernels::scale_in_place(logits, 1, -smoothing / length(logits));
  if (target >= 0) logits[target] -= 1 - smoothing;
}

Matrix orthogonalized(Matrix matrix) {
  // Each pass maps every singular value s to a s + b s^3 + c s^5, which pushes it towards 1.
  constexpr float kA = 3.4445F;
  constexpr float kB = -4.775F;
  constexpr float kC = 2.0315F;
  constexpr int kPasses = 3;
  for (int pass = 0; pass < kPasses; ++pass) {
    Matrix gram = kernels::product(kernels::transposed(matrix), matrix);
    float scale = 1;
    if (pass == 0) {  // the Gram matrix's norm bounds the largest singular value squared
      scale = 1 / std::sqrt(std::sqrt(kernels::dot(gram.values(), gram.values())) + 1e-20F);
      kernels::scale_in_place(gram.values(), scale * scale);
    }
    Matrix polynomial = kernels::product(gram, gram);
    kernels::scale_in_place(polynomial.values(), kC * scale);
    kernels::add_scaled(gram.values(), kB * scale, polynomial.values());
    for (int i = 0; i < polynomial.rows(); ++i) polynomial(i, i) += kA * scale;
    matrix = kernels::product(matrix, polynomial);
  }
  return matrix;
}

FrameTrainer::FrameTrainer(FrameNetwork network, const FrameTraining& options, Random random)
    : options_(options), random_(random), network_(std::move(network)), average_(network_) {
  for (const FrameNetwork::Layer& layer : network_.layers()) {
    momenta_.emplace_back(layer.weights.rows(), layer.weights.cols());
  }
  output_squares_ = momenta_.back();
}

void FrameTrainer::train_until(int step, const Teacher& teacher, Job& job) {
  std::vector<std::vector<Matrix>> shards(divide_up(options_.batch, kShardSize));
  for (; step_ < step; ++step_) {
    job.report("training the network", step_, options_.steps);
    job.for_each(length(shards),
                 [&](int shard) { shards[shard] = gradients_of_shard(shard, teacher); });
    job.for_each(length(momenta_), [&](int layer) {
      Matrix& total = shards.front()[layer];
      for (int shard = 1; shard < length(shards); ++shard) {
        kernels::add_scaled(shards[shard][layer].values(), 1, total.values());
      }
      update_layer(layer, std::move(total));
    });
  }
}

std::vector<Matrix> FrameTrainer::gradients_of_shard(int shard, const Teacher& teacher) const {
  const std::int64_t first =
      (std::int64_t{step_} * divide_up(options_.batch, kShardSize) + shard) * kShardSize;
  Random random = random_.fork(first);
  const int stride = network_.stride();
  std::vector<Matrix> sequences;
  std::vector<int> targets;
  for (int i = 0; i < kShardSize; ++i) {
    Lesson lesson = teacher(first + i, random);
    for (int t = 0; t < lesson.frames.rows(); t += stride) targets.push_back(lesson.targets[t]);
    sequences.push_back(std::move(lesson.frames));
  }
  const int width = network_.layers().front().weights.cols();
  const std::vector<float> dropout =
      dropout_factors(length(targets) * width, options_.dropout, random);
  FrameNetwork::Trace trace = network_.forward(sequences, dropout);
  for (int t = 0; t < length(targets); ++t) {
    cross_entropy_gradient(trace.logits.row(t).first(network_.outputs()), targets[t],
                           options_.smoothing);
  }
  return network_.backward(std::move(trace), dropout);
}

void FrameTrainer::update_layer(int layer, Matrix gradient) {
  constexpr float kMomentum = 0.9F;
  constexpr float kSquareMomentum = 0.98F;
  constexpr float kAveragedShare = 0.04F;  // of all steps
  const float share = rate_share(step_, options_.steps);
  Matrix& weights = network_.layers()[layer].weights;
  if (layer + 1 == length(momenta_)) {
    const float rate = share * options_.output_rate;
    const float unbias = std::sqrt(1 - std::pow(kSquareMomentum, step_ + 1.0F)) /
                         (1 - std::pow(kMomentum, step_ + 1.0F));
    kernels::adam_update(
        {rate * unbias, kMomentum, kSquareMomentum, 1 - rate * options_.weight_decay},
        gradient.values(), momenta_[layer].values(), output_squares_.values(), weights.values());
  } else {
    const float rate = share * options_.hidden_rate;
    blend(gradient, 1 - kMomentum, momenta_[layer]);
    blend(momenta_[layer], kMomentum, gradient);  // Nesterov's look ahead
    kernels::scale_in_place(weights.values(), 1 - rate * options_.weight_decay);
    kernels::add_scaled(orthogonalized(std::move(gradient)).values(), -rate, weights.values());
  }
  const float memory = std::clamp(kAveragedShare * options_.steps, 1.0F, step_ + 1.0F);
  blend(weights, 1 / memory, average_.layers()[layer].weights);
}

}  // namespace hymm
