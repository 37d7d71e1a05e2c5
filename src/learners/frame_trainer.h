#pragma once

#include <functional>
#include <vector>

#include "core/job.h"
#include "learners/frame_network.h"

namespace hymm {

struct FrameTraining {
  int steps = 500;
  int batch = 16;  ///< sequences a step
  float hidden_rate = 0.02F;
  float output_rate = 0.01F;
  float weight_decay = 0.1F;
  float dropout = 0.1F;
  float smoothing = 0.1F;  ///< the share of each target that is spread over all outputs
};

/// A sequence, and the output that is right for each of its frames; -1 is none of them.
struct Lesson {
  Matrix frames;
  std::vector<int> targets;
};

/// Makes a run's `number`th lesson. It is called from several threads.
using Teacher = std::function<Lesson(std::int64_t number, Random& random)>;

/// Minimises cross-entropy. Hidden layers follow orthogonalised momentum (Muon; Jordan et al.,
/// 2024), which needs far fewer steps than Adam, and the output layer follows Adam.
class FrameTrainer {
 public:
  FrameTrainer(FrameNetwork network, const FrameTraining& options, Random random);

  /// Goes on until `step` of the options' steps are done.
  void train_until(int step, const Teacher& teacher, Job& job);
  /// A running average of the weights, which is good even while the learning rate is high.
  const FrameNetwork& network() const { return average_; }

 private:
  std::vector<Matrix> gradients_of_shard(int shard, const Teacher& teacher) const;
  void update_layer(int layer, Matrix gradient);

  FrameTraining options_;
  Random random_;
  FrameNetwork network_;
  FrameNetwork average_;
  std::vector<Matrix> momenta_;
  Matrix output_squares_;
  int step_ = 0;
};

/// Turns a row of logits into the gradient of its cross-entropy.
void cross_entropy_gradient(std::span<float> logits, int target, float smoothing);
/// Roughly U V' of the singular value decomposition U S V', by Newton-Schulz iteration.
Matrix orthogonalized(Matrix matrix);

}  // namespace hymm
