// Kernels over pictures: bytes as they are decoded, and floats with a matrix row per pixel row.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hymm/matrix.h"

namespace hymm::kernels {

struct ByteRange {
  int lowest = 255;
  int highest = 0;
};

ByteRange range_of(std::span<const std::uint8_t> bytes);

/// The start and the end, in turn, of each stretch where (byte ^ flip) > threshold.
std::vector<int> stretches_above(std::span<const std::uint8_t> bytes, std::uint8_t flip,
                                 std::uint8_t threshold);

/// out[i] is `picture` at column xs[i] and row ys[i], interpolated bilinearly. Beyond the picture
/// its edge repeats. It must be at least 2 by 2.
void sample_picture(const Matrix& picture, std::span<const float> xs, std::span<const float> ys,
                    std::span<float> out);

/// Shares each pixel's Sobel gradient between the two nearest of `directions` even directions, the
/// first of which points right. Row y of `planes` holds row y of each direction's plane in turn.
/// The picture is 0 beyond its edges, and its width is a multiple of kLanes.
void direction_planes(MatrixView picture, int directions, MutableMatrixView planes);

}  // namespace hymm::kernels
