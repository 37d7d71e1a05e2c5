#include "recognizer/raster.h"

#include "core/numeric.h"
#include "hymm/files.h"

namespace hymm {

Colour blend(Colour from, Colour to, float share) {
  for (int i = 0; i < 3; ++i) from[i] = std::lerp(from[i], to[i], std::clamp(share, 0.0F, 1.0F));
  return from;
}

void Raster::add_panel(int height) {
  panel_top_ += panel_height_ + kMargin;
  panel_height_ = height;
  pixels_.resize(static_cast<std::size_t>(panel_top_ + height + kMargin) * stride(), 255);
}

void Raster::fill(float left, float top, float right, float bottom, Colour colour) {
  // Anything, however narrow, shows as at least a pixel.
  const int x0 = std::clamp(nearest_int(left), 0, width_ - 1);
  const int y0 = std::clamp(nearest_int(top), 0, panel_height_ - 1);
  const int x1 = std::clamp(nearest_int(right), x0 + 1, width_);
  const int y1 = std::clamp(nearest_int(bottom), y0 + 1, panel_height_);
  for (int y = y0; y < y1; ++y) {
    for (int x = x0; x < x1; ++x) {
      std::ranges::copy(colour, &pixels_[(panel_top_ + y) * stride() + 3 * (kMargin + x)]);
    }
  }
}

std::string Raster::png() const {
  return encode_png(width_ + 2 * kMargin, length(pixels_) / stride(), 3, pixels_);
}

}  // namespace hymm
