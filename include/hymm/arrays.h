// Signals from arrays in memory, treated as the readers treat the contents of files.
// `name` is for messages.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "hymm/signal.h"

namespace hymm {

/// `frames` has a row per instant and a column per channel. Full scale is 1.
Audio make_audio(MatrixView frames, int rate, std::string_view name);

/// A pixel has `channels` bytes: grey, grey and alpha, RGB, or RGBA.
Image make_image(int width, int height, int channels, std::span<const std::uint8_t> pixels,
                 std::string_view name);

/// `steps` has a row per step. Short gaps of NaN are bridged, and rows of NaN at the ends dropped.
Series make_series(MatrixView steps, double rate, std::string_view name);

}  // namespace hymm
