#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/file.h"

namespace hymm::io {

enum class Format {
  unknown,
  text,
  wav,
  mp3,
  aiff,
  other_sound,  ///< that libsndfile reads
  mp4,
  matroska,
  aac,
  amr,
  wma,
  png,
  jpeg,
  bmp,
  gif,
  tiff,
  webp,
  pnm,
  heif,
  workbook,  ///< or any other zip file
  gzip,
};

/// By its first bytes, which stay to be read.
Format format_of(Input& input);

constexpr bool is_sound(Format format) { return format >= Format::wav && format <= Format::wma; }

/// Whether its name says that it is sound or a picture, and so one example and no list of them.
bool has_media_extension(std::string_view name);
/// In lower case and without the dot; empty if it has none.
std::string extension_of(std::string_view name);

/// An unsigned integer of `size` bytes, the lowest first. Bytes past the end count as 0.
std::uint32_t little_endian(std::string_view bytes, std::size_t at, int size);

}  // namespace hymm::io
