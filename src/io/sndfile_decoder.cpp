#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/fail.h"
#include "core/limits.h"
#include "io/audio.h"

namespace hymm::io {
namespace {

using SoundFile = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

std::span<const float> checked(std::span<const float> samples) {
  constexpr float kLoudest = 0x1p32F;  // some programs store whole numbers as floats
  if (!std::ranges::all_of(samples, [](float sample) { return std::abs(sample) <= kLoudest; })) {
    fail("has samples that are infinite or not numbers; save it again");
  }
  return samples;
}

/// Bytes in memory, as libsndfile reads a file.
struct SoundBytes {
  std::string_view bytes;
  sf_count_t position = 0;

  SNDFILE* open(SF_INFO& info) {
    SF_VIRTUAL_IO calls{size, seek, read, nullptr, tell};
    return sf_open_virtual(&calls, SFM_READ, &info, this);
  }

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

class SndfileDecoder : public SoundDecoder {
 public:
  explicit SndfileDecoder(std::string_view bytes)
      : source_{bytes}, file_(source_.open(info_), sf_close) {
    start();
  }
  explicit SndfileDecoder(Descriptor file)
      : descriptor_(std::move(file)),
        file_(sf_open_fd(descriptor_.get(), SFM_READ, &info_, SF_FALSE), sf_close) {
    start();
  }

  std::span<const float> next() override {
    const sf_count_t frames = sf_readf_float(file_.get(), block_.data(), kBlock);
    frames_read_ += frames;
    if (frames == 0 && ended_early()) reject_cut_sound();
    return checked(std::span(block_).first(frames * info_.channels));
  }

 private:
  bool ended_early() const {
    const int container = info_.format & SF_FORMAT_TYPEMASK;
    // An Ogg file's length is in its last page, so one that ends within a page has none.
    if (container == SF_FORMAT_OGG) return info_.seekable && info_.frames == SF_COUNT_MAX;
    return container == SF_FORMAT_FLAC && frames_read_ < header().frames;
  }

  void start() {
    if (!file_) fail("is damaged, or in a codec that cannot be read; save it again as WAV or FLAC");
    const bool length_known = info_.seekable && info_.frames != SF_COUNT_MAX;
    set_header({info_.samplerate, info_.channels, length_known ? info_.frames : 0});
    block_.resize(std::size_t{kBlock} * info_.channels);
  }

  SoundBytes source_;
  Descriptor descriptor_;
  SF_INFO info_{};
  SoundFile file_;
  sf_count_t frames_read_ = 0;
  std::vector<float> block_;
};

}  // namespace

SoundDecoderPointer open_with_sndfile(Input& input) {
  if (Descriptor file = input.rewound_if_large()) return open_with_sndfile(std::move(file));
  return std::make_unique<SndfileDecoder>(input.hold_all(limits::kFileBytes));
}

SoundDecoderPointer open_with_sndfile(Descriptor file) {
  return std::make_unique<SndfileDecoder>(std::move(file));
}

void decode_samples(std::string_view bytes, int encoding, std::span<float> samples) {
  SoundBytes source{bytes};
  SF_INFO info{
      .samplerate = 1, .channels = 1, .format = SF_FORMAT_RAW | SF_ENDIAN_LITTLE | encoding};
  const SoundFile file(source.open(info), sf_close);
  if (sf_read_float(file.get(), samples.data(), std::ssize(samples)) != std::ssize(samples)) {
    reject_cut_sound();
  }
  checked(samples);
}

}  // namespace hymm::io
