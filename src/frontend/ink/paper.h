// Tells the paper from what is on it, whatever their shades and the light.
#pragma once

#include <vector>

#include "hymm/signal.h"

namespace hymm {

/// Columns left ... right - 1 of rows top ... bottom - 1.
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
};

/// The outermost pixels.
std::vector<std::uint8_t> border_of(const Image& page);

/// Part of a picture, with each square of `factor` by `factor` pixels averaged into one.
Image shrink(const Image& image, Box part, int factor);

/// How to read a picture's bytes as ink: byte ^ flip runs from `threshold`, at the faintest edge
/// of a stroke, to `full`.
struct InkLevels {
  std::uint8_t flip = 0;
  int threshold = 0;
  int full = 0;

  bool blank() const { return full <= threshold; }
};

/// Whether a picture is known to have paper all round its ink.
enum class Crop { unknown, loose };

/// For a page whose paper is all one shade, as in a drawing or a thresholded scan: its levels; or
/// two, the likelier first, if either shade might be the ink. Nothing for other pages.
std::vector<InkLevels> readings_of_clean_page(const Image& page, Crop crop);

/// Rewrites any other page by the share of the paper's light that ink takes away.
InkLevels flatten_page(Image& page);

}  // namespace hymm
