// Decoding pictures. Errors here say what is wrong; the caller adds the file's name.
#pragma once

#include <csetjmp>
#include <cstdint>
#include <span>
#include <string_view>

#include "hymm/signal.h"
#include "io/format.h"

namespace hymm::io {

Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
/// Anything else that Leptonica reads.
Image decode_picture(std::string_view bytes, Format format);

/// Refuses a size that is past the limits.
void check_image_size(std::int64_t width, std::int64_t height);
[[noreturn]] void reject_damaged_image();

/// By the weights of ITU-R BT.601, which JPEG uses too.
constexpr std::uint8_t luma(int red, int green, int blue) {
  return static_cast<std::uint8_t>((77 * red + 150 * green + 29 * blue + 128) >> 8);
}

/// Lays a picture with an opacity per pixel on paper against which its ink shows.
void lay_on_paper(Image& image, std::span<const std::uint8_t> alpha);

/// Turns a picture as its EXIF data says. `exif` starts at the TIFF header, and may be empty.
Image turn_upright(Image image, std::string_view exif);

/// Runs calls into a C library that reports errors by a jump to `target`, and throws if it does.
/// A jump runs no destructors, so `calls` must own nothing.
template <class Calls>
void guard_jumps(std::jmp_buf& target, Calls calls) {
  if (setjmp(target) != 0) reject_damaged_image();
  calls();
}

}  // namespace hymm::io
