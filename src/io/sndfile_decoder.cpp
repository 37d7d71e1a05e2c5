#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/fail.h"
#include "io/audio.h"

namespace hymm::io {
namespace {

/// Bytes in memory, as libsndfile reads a file.
struct SoundBytes {
  std::string_view bytes;
  sf_count_t position = 0;

  static SoundBytes& of(void* self) { return *static_cast<SoundBytes*>(self); }
  static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).position; }

  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : size(self);
    return of(self).position = base + std::clamp(offset, -base, size(self) - base);
  }

  static sf_count_t read(void* to, sf_count_t count, void* self) {
    const auto copied = of(self).bytes.copy(static_cast<char*>(to), count, tell(self));
    of(self).position += static_cast<sf_count_t>(copied);
    return static_cast<sf_count_t>(copied);
  }
};

Audio read_sound(SNDFILE* opened, const SF_INFO& info) {
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(opened, sf_close);
  if (!file) fail("is damaged, or in a codec that cannot be read; save it again as WAV or FLAC");
  MonoMixer mixer(info.samplerate, info.channels);
  const bool length_known = info.seekable && info.frames != SF_COUNT_MAX;
  if (length_known) mixer.check_length(info.frames);

  std::vector<float> block(std::size_t{MonoMixer::kBlock} * info.channels);
  while (const sf_count_t frames = sf_readf_float(file.get(), block.data(), MonoMixer::kBlock)) {
    const auto samples = std::span(block).first(frames * info.channels);
    constexpr float kLoudest = 0x1p32F;  // some programs store whole numbers as floats
    if (!std::ranges::all_of(samples, [](float sample) { return std::abs(sample) <= kLoudest; })) {
      fail("has samples that are infinite or not numbers; save it again");
    }
    mixer.add(samples);
  }
  const bool is_flac = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC;
  if (is_flac && length_known && mixer.frames() < info.frames) {
    fail("is cut short or damaged; copy or record it again");
  }
  return std::move(mixer).finish();
}

}  // namespace

Audio decode_sound(std::string_view bytes) {
  SoundBytes source{bytes};
  SF_VIRTUAL_IO calls{SoundBytes::size, SoundBytes::seek, SoundBytes::read, nullptr,
                      SoundBytes::tell};
  SF_INFO info{};
  SNDFILE* file = sf_open_virtual(&calls, SFM_READ, &info, &source);
  return read_sound(file, info);
}

Audio decode_sound(int descriptor) {
  SF_INFO info{};
  SNDFILE* file = sf_open_fd(descriptor, SFM_READ, &info, SF_FALSE);
  return read_sound(file, info);
}

}  // namespace hymm::io
