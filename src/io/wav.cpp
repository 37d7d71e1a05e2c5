#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "core/limits.h"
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

/// libsndfile's name for the samples of a "fmt " chunk, or 0 if they are compressed or padded.
int encoding_of(std::string_view format) {
  const auto field = [&](std::size_t at) { return io::little_endian(format, at, 2); };
  constexpr std::uint32_t kExtensible = 0xFFFE;
  const std::uint32_t tag = field(field(0) == kExtensible ? 24 : 0);
  const std::uint32_t bits = field(14);
  if (field(12) * 8 != field(2) * bits) return 0;
  struct Encoding {
    std::uint32_t tag;
    std::uint32_t bits;
    int name;
  };
  static constexpr auto kEncodings = std::to_array<Encoding>({
      {kPcmFormat, 16, SF_FORMAT_PCM_16},
      {kPcmFormat, 8, SF_FORMAT_PCM_U8},
      {kPcmFormat, 24, SF_FORMAT_PCM_24},
      {kPcmFormat, 32, SF_FORMAT_PCM_32},
      {3, 32, SF_FORMAT_FLOAT},
      {3, 64, SF_FORMAT_DOUBLE},
      {6, 8, SF_FORMAT_ALAW},
      {7, 8, SF_FORMAT_ULAW},
  });
  for (const Encoding& encoding : kEncodings) {
    if (encoding.tag == tag && encoding.bits == bits) return encoding.name;
  }
  return 0;
}

/// Uncompressed samples, given out as they arrive.
class PcmDecoder : public io::SoundDecoder {
 public:
  /// A header without frames is read to the end of the input.
  PcmDecoder(io::Input& input, const Header& header, int encoding, std::size_t sample_bytes)
      : input_(input), encoding_(encoding), sample_bytes_(sample_bytes) {
    set_header(header);
  }

  std::span<const float> next() override {
    const std::int64_t left = header().frames > 0 ? header().frames - frames_read_ : kBlock;
    if (left == 0) return {};
    const std::size_t frame_bytes = sample_bytes_ * header().channels;
    const std::string_view bytes = input_.hold(frame_bytes);
    const auto frames =
        std::min<std::size_t>({bytes.size() / frame_bytes, std::size_t(left), kBlock});
    if (frames == 0) return {};
    block_.resize(frames * header().channels);
    if (encoding_ == SF_FORMAT_PCM_16) {
      decode_pcm16(bytes.data(), block_);
    } else {
      io::decode_samples(bytes, encoding_, block_);
    }
    input_.skip(frames * frame_bytes);
    frames_read_ += static_cast<std::int64_t>(frames);
    return block_;
  }

 private:
  /// Nearly all files are of this kind, and libsndfile takes longer to open than this to finish.
  static void decode_pcm16(const char* bytes, std::span<float> samples) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
      std::int16_t sample = 0;
      std::memcpy(&sample, bytes + 2 * i, sizeof sample);
      samples[i] = static_cast<float>(sample) / kFullScale16;
    }
  }

  io::Input& input_;
  int encoding_;
  std::size_t sample_bytes_;
  std::int64_t frames_read_ = 0;
  std::vector<float> block_;
};

}  // namespace

io::SoundDecoderPointer io::open_raw(Input& input, std::int64_t rate) {
  return std::make_unique<PcmDecoder>(input, SoundDecoder::Header{rate, 1}, SF_FORMAT_PCM_16, 2);
}

// libsndfile cannot read a WAV file whose size is given as 0, nor tell one that is cut short.
io::SoundDecoderPointer io::open_wav(Input& input) {
  constexpr std::size_t kLongestHeader = 16 << 20;
  const auto read_whole = [&] { return open_with_sndfile(input); };
  if (!input.held().starts_with("RIFF")) return read_whole();  // RF64, or big-endian

  std::string format;
  std::size_t start = 12;
  std::uint32_t size = 0;
  for (;; start += std::size_t{size} + size % 2) {
    start += 8;
    if (start > kLongestHeader || input.hold(start).size() < start) return read_whole();
    const std::string id(input.held().substr(start - 8, 4));
    size = little_endian(input.held(), start - 4, 4);
    if (id == "data") break;
    if (id == "fmt ") format = input.hold(start + 26).substr(start, std::min(size, 26U));
  }

  std::int64_t bytes = is_placeholder_size(size) ? 0 : size;
  if (input.size()) {
    const std::int64_t held = *input.size() - static_cast<std::int64_t>(start);
    check_stated_size(size, held);
    bytes = bytes == 0 ? held : std::min(bytes, held);
  }
  constexpr std::uint32_t kMp3Format = 0x55;
  if (little_endian(format, 0, 2) == kMp3Format) {
    input.skip(start);
    return open_mp3(input);
  }
  const int encoding = encoding_of(format);
  const std::uint32_t frame_bytes = little_endian(format, 12, 2);
  if (encoding == 0 || frame_bytes == 0) return read_whole();
  input.skip(start);
  const auto channels = static_cast<int>(little_endian(format, 2, 2));
  const SoundDecoder::Header header{little_endian(format, 4, 4), channels, bytes / frame_bytes};
  return std::make_unique<PcmDecoder>(input, header, encoding, frame_bytes / channels);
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
