#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "core/fail.h"
#include "hymm/files.h"
#include "io/audio.h"
#include "io/format.h"

namespace hymm {
namespace {

constexpr float kFullScale16 = 32'768;
constexpr int kPcmFormat = 1;

void append_little_endian(std::string& bytes, std::size_t value, int size) {
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
}

/// What programs write for a size when they cannot go back to fill it in.
bool is_placeholder_size(std::uint32_t size) {
  return size == 0 || (size >= 0x7FFF0000 && size <= 0x80000000) || size >= 0xFFFF0000;
}

/// Nearly all files are of this kind, and libsndfile takes longer to open one than this to read it.
Audio decode_pcm16(std::string_view data, std::uint32_t rate, int channels) {
  io::MonoMixer mixer(rate, channels);
  const std::size_t frames = data.size() / 2 / channels;
  mixer.reserve(static_cast<std::int64_t>(frames));
  std::array<float, io::MonoMixer::kBlock> block;
  const std::size_t block_size = block.size() / channels * channels;
  for (std::size_t first = 0; first < frames * channels; first += block_size) {
    const std::size_t size = std::min(block_size, frames * channels - first);
    const char* from = data.data() + 2 * first;
    for (std::size_t i = 0; i < size; ++i) {
      std::int16_t sample = 0;
      std::memcpy(&sample, from + 2 * i, sizeof sample);
      block[i] = static_cast<float>(sample) / kFullScale16;
    }
    mixer.add(std::span(block).first(size));
  }
  return std::move(mixer).finish();
}

}  // namespace

Audio io::decode_wav(std::string_view bytes) {
  if (!bytes.starts_with("RIFF")) return decode_sound(bytes);  // RF64, or big-endian
  std::string_view format;
  std::size_t at = 12;
  while (at + 8 <= bytes.size() && bytes.substr(at, 4) != "data") {
    const std::size_t size = little_endian(bytes, at + 4, 4);
    if (bytes.substr(at, 4) == "fmt ") format = bytes.substr(at + 8, size);
    at += 8 + size + size % 2;
  }
  if (at + 8 > bytes.size()) return decode_sound(bytes);  // it knows the faults of many writers

  const std::uint32_t stated = little_endian(bytes, at + 4, 4);
  const bool piped = is_placeholder_size(stated);
  const std::string_view data = bytes.substr(at + 8, piped ? std::string_view::npos : stated);
  constexpr std::size_t kMiscount = 128;  // some writers count the header in
  if (!piped && stated > data.size() + kMiscount) {
    fail("is cut short: it holds {} of {} bytes of sound; copy or record it again", data.size(),
         stated);
  }
  if (little_endian(format, 0, 2) == kPcmFormat && little_endian(format, 14, 2) == 16) {
    return decode_pcm16(data, little_endian(format, 4, 4),
                        static_cast<int>(little_endian(format, 2, 2)));
  }
  if (!piped) return decode_sound(bytes);
  std::string mended = "RIFF";
  append_little_endian(mended, bytes.size() - 8, 4);
  mended += bytes.substr(8, at - 4);
  append_little_endian(mended, data.size(), 4);
  return decode_sound(mended.append(data));
}

std::string encode_wav(const Audio& audio) {
  const std::size_t size = 2 * audio.samples.size();
  std::string bytes = "RIFF";
  bytes.reserve(44 + size);
  append_little_endian(bytes, 36 + size, 4);
  bytes += "WAVEfmt ";
  append_little_endian(bytes, 16, 4);
  append_little_endian(bytes, kPcmFormat, 2);
  append_little_endian(bytes, 1, 2);  // channel
  append_little_endian(bytes, audio.rate, 4);
  append_little_endian(bytes, 2 * std::size_t(audio.rate), 4);  // bytes a second
  append_little_endian(bytes, 2, 2);                            // bytes a frame
  append_little_endian(bytes, 16, 2);                           // bits a sample
  bytes += "data";
  append_little_endian(bytes, size, 4);
  for (const float sample : audio.samples) {
    const float level = std::clamp(sample * kFullScale16, -kFullScale16, kFullScale16 - 1);
    append_little_endian(bytes, std::lrint(level), 2);
  }
  return bytes;
}

}  // namespace hymm
