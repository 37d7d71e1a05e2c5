#include "io/format.h"

#include <array>

#include "io/text.h"

namespace hymm::io {
namespace {

using namespace std::string_view_literals;

struct Magic {
  std::size_t at;
  std::string_view bytes;
  Format format;
};

/// The first that matches counts.
constexpr auto kMagics = std::to_array<Magic>({
    {8, "WAVE", Format::wav},
    {0, "\x89PNG", Format::png},
    {0, "\xFF\xD8\xFF", Format::jpeg},
    {0, "fLaC", Format::other_sound},
    {0, "OggS", Format::other_sound},
    {0, "FORM", Format::aiff},
    {0, "caff", Format::other_sound},
    {0, "riff", Format::other_sound},
    {0, ".snd", Format::other_sound},
    {0, "ID3", Format::mp3},
    {4, "ftyphei", Format::heif},
    {4, "ftypmif1", Format::heif},
    {4, "ftypavif", Format::heif},
    {4, "ftyp", Format::mp4},
    {0, "\x1A\x45\xDF\xA3", Format::matroska},
    {0, "\x30\x26\xB2\x75", Format::wma},
    {0, "\xFF\xF1", Format::aac},
    {0, "\xFF\xF9", Format::aac},
    {8, "WEBP", Format::webp},
    {0, "II*\0"sv, Format::tiff},
    {0, "MM\0*"sv, Format::tiff},
    {0, "BM", Format::bmp},
    {0, "GIF8", Format::gif},
    {0, "PK\x03\x04", Format::workbook},
    {0, "\xD0\xCF\x11\xE0", Format::workbook},
    {0, "\x1F\x8B", Format::gzip},
});

bool is_binary(char c) {
  return (is_control(c) && c != '\t' && c != '\n' && c != '\r' && c != '\x1A') || c == '\xFF';
}

}  // namespace

Format format_of(Input& input) {
  constexpr std::size_t kEnough = 128;
  const std::string_view start = input.hold(kEnough).substr(0, kEnough);
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return Format::text;
  // These formats start as text does.
  if (is_one_of(start.substr(0, 3), {"P4\n", "P5\n", "P6\n"})) return Format::pnm;
  if (start.starts_with("NIST_1A\n")) return Format::other_sound;
  if (start.starts_with("#!AMR")) return Format::amr;
  // A header such as BMI,age starts as a picture does, so text is ruled out first.
  if (std::ranges::none_of(start, is_binary)) return Format::text;

  for (const Magic& magic : kMagics) {
    if (start.size() > magic.at && start.substr(magic.at).starts_with(magic.bytes)) {
      return magic.format;
    }
  }
  const bool mpeg_sync = (little_endian(start, 0, 2) & 0xE0FF) == 0xE0FF;
  return mpeg_sync ? Format::mp3 : Format::unknown;
}

std::string extension_of(std::string_view name) {
  const std::size_t dot = name.find_last_of("./");
  return dot == std::string_view::npos || name[dot] == '/' ? "" : lower_case(name.substr(dot + 1));
}

bool has_media_extension(std::string_view name) {
  return is_one_of(extension_of(name),
                   {"wav",  "png",  "flac", "jpg", "jpeg", "ogg", "oga", "opus", "mp3", "aif",
                    "aiff", "aifc", "au",   "caf", "m4a",  "mp4", "aac", "webm", "3gp", "amr",
                    "wma",  "tif",  "tiff", "bmp", "webp", "gif", "pbm", "pgm",  "ppm", "heic"});
}

std::uint32_t little_endian(std::string_view bytes, std::size_t at, int size) {
  std::uint32_t value = 0;
  for (int i = 0; i < size && at + i < bytes.size(); ++i) {
    value |= std::uint32_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
  }
  return value;
}

}  // namespace hymm::io
