#include "frontend/ink/zones.h"

#include <numbers>

#include "core/numeric.h"
#include "kernels/elementwise.h"

namespace hymm {

Matrix zone_weights(int pixels, int zones, int width) {
  const float spacing = static_cast<float>(pixels) / (zones + 0.5F);
  // As wide as the sampling theorem asks for that spacing.
  const float deviation = std::numbers::sqrt2_v<float> / std::numbers::pi_v<float> * spacing;
  Matrix weights(pixels, width);
  for (int i = 0; i < pixels; ++i) {
    for (int zone = 0; zone < zones; ++zone) {
      const float offset = (i + 0.5F - (zone + 0.75F) * spacing) / deviation;
      weights(i, zone) = std::abs(offset) < 5 ? std::exp(-square(offset) / 2) : 0;
    }
  }
  return weights;
}

void normalize_amounts(std::span<float> amounts) {
  kernels::scale_in_place(amounts, amounts.size() / (kernels::sum(amounts) + 1e-6F));
  kernels::sqrt_in_place(amounts);
}

}  // namespace hymm
