// Decoding sound. Errors here say what is wrong; the caller adds the file's name.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "hymm/signal.h"

namespace hymm::io {

Audio decode_wav(std::string_view bytes);
Audio decode_mp3(std::string_view bytes);
/// Anything else that libsndfile reads.
Audio decode_sound(std::string_view bytes);
/// The same, from a pipe.
Audio decode_sound(int descriptor);
/// `demuxer` is ffmpeg's name for the container.
Audio decode_with_ffmpeg(std::string_view bytes, const char* demuxer);

/// Mixes blocks of decoded sound down to one channel, within the limits.
class MonoMixer {
 public:
  /// Frames in a block.
  static constexpr int kBlock = 4'096;

  MonoMixer(std::int64_t rate, int channels);

  /// Refuses at once a length that is past the limit.
  void check_length(std::int64_t frames) const;
  /// For a length that the file is known to hold.
  void reserve(std::int64_t frames);
  void add(std::span<const float> interleaved);
  std::int64_t frames() const { return std::ssize(audio_.samples); }
  Audio finish() &&;

 private:
  /// Sums of products, about their means, of one channel and the mix of those before it.
  struct Agreement {
    double mix = 0;
    double own = 0;
    double both = 0;
  };

  Audio audio_;
  int channels_;
  std::vector<Agreement> agreements_;
  std::vector<float> channel_;
};

}  // namespace hymm::io
