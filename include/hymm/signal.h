#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "hymm/matrix.h"

namespace hymm {

/// Mono sound. Full scale is 1.
struct Audio {
  std::vector<float> samples;
  int rate = 0;  ///< samples per second
};

/// An upright grey picture, row by row. 0 is black.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
};

/// Measurements at even steps: a row per step, a column per channel. Time is not a channel.
struct Series {
  Matrix values;
  std::vector<std::string> channels;  ///< their names, or empty when they have none
  double rate = 0;                    ///< steps per second, or 0 when unknown
};

/// One thing to recognize.
using Signal = std::variant<Audio, Image, Series>;

}  // namespace hymm
