#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace hymm {

/// Red, green and blue, from 0 to 255.
using Colour = std::array<float, 3>;

Colour blend(Colour from, Colour to, float share);

/// A picture of stacked panels on white, with a margin round each.
class Raster {
 public:
  explicit Raster(int width) : width_(width) {}

  /// Starts a panel below the last. Drawing is relative to it, and clipped to it.
  void add_panel(int height);
  void fill(float left, float top, float right, float bottom, Colour colour);
  std::string png() const;

 private:
  static constexpr int kMargin = 8;

  int stride() const { return 3 * (width_ + 2 * kMargin); }

  int width_;
  int panel_top_ = 0;
  int panel_height_ = 0;
  std::vector<std::uint8_t> pixels_;
};

}  // namespace hymm
