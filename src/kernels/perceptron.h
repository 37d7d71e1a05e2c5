// The steps of training a sigmoid network that are not matrix products.
#pragma once

#include <span>

namespace hymm::kernels {

/// error *= y (1 - y): takes an error back through the sigmoid whose output was y.
void back_through_sigmoid(std::span<const float> y, std::span<float> error);

struct RpropState {
  std::span<float> steps;
  std::span<float> last_signs;
};

/// One step of resilient backpropagation (iRprop-; Riedmiller and Braun, Igel and Hüsken). Each
/// weight moves against its gradient's sign by its own step, which grows while that sign holds.
/// Where the sign flips, the step halves and the weight rests.
void rprop_step(std::span<const float> gradient, RpropState state, float largest_step,
                std::span<float> weights);

}  // namespace hymm::kernels
