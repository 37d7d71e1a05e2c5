// Decoding sound. Errors here say what is wrong; the caller adds the file's name.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "hymm/signal.h"
#include "io/format.h"

namespace hymm::io {

/// Gives sound a block at a time. It reads from an Input, which must outlive it.
class SoundDecoder {
 public:
  /// The most frames in a block.
  static constexpr int kBlock = 4'096;

  struct Header {
    std::int64_t rate = 0;
    int channels = 0;
    std::int64_t frames = 0;  ///< as the file claims; 0 if it does not say
  };

  SoundDecoder() = default;
  SoundDecoder(const SoundDecoder&) = delete;
  virtual ~SoundDecoder() = default;

  const Header& header() const { return header_; }
  /// Interleaved frames, valid until the next call; none after the last, and then
  /// it is not called again.
  virtual std::span<const float> next() = 0;

 protected:
  /// Throws Error if the rate or the channels are past the limits.
  void set_header(const Header& header);

 private:
  Header header_;
};

using SoundDecoderPointer = std::unique_ptr<SoundDecoder>;

SoundDecoderPointer open_sound(Input& input, Format format);
/// Mixed down to one channel. A length past the limit is refused as soon as it is known.
Audio read_all(SoundDecoder& decoder);

SoundDecoderPointer open_wav(Input& input);
/// Little-endian 16-bit samples of one channel, with no header.
SoundDecoderPointer open_raw(Input& input, std::int64_t rate);
SoundDecoderPointer open_mp3(Input& input);
SoundDecoderPointer open_with_sndfile(Input& input);
SoundDecoderPointer open_with_sndfile(Descriptor file);
/// Bare little-endian samples, in an `encoding` such as SF_FORMAT_PCM_24.
void decode_samples(std::string_view bytes, int encoding, std::span<float> samples);

[[noreturn]] void reject_cut_sound();
/// Whether a size in a header is what programs write when they cannot go back to fill it in.
bool is_placeholder_size(std::uint32_t size);
/// Throws if a file holds less than the `stated` number of bytes, by more than writers miscount.
void check_stated_size(std::uint32_t stated, std::int64_t held);

/// Mixes the blocks of one recording down to one channel.
class MonoMixer {
 public:
  explicit MonoMixer(int channels) : channels_(channels), agreements_(channels - 1) {}

  void append(std::span<const float> interleaved, std::vector<float>& samples);

 private:
  /// Sums of products, about their means, of one channel and the mix of those before it.
  struct Agreement {
    double mix = 0;
    double own = 0;
    double both = 0;
  };

  int channels_;
  std::vector<Agreement> agreements_;
  std::vector<float> channel_;
};

}  // namespace hymm::io
