#include "io/audio.h"

#include <bit>

#include "core/fail.h"
#include "core/limits.h"
#include "hymm/data.h"
#include "io/ffmpeg.h"

namespace hymm {
namespace io {
namespace {

/// The bytes that a WebM file says it has: an EBML header and a segment, each an ID of four bytes,
/// a size and a body (RFC 8794). Browsers leave the size unknown, with all its bits set; then 0.
std::uint64_t stated_matroska_size(std::string_view head) {
  std::uint64_t at = 0;
  for (int element = 0; element < 2; ++element) {
    at += 4;
    if (at + 8 > head.size()) return 0;
    const int width = std::countl_zero(static_cast<std::uint8_t>(head[at])) + 1;
    if (width > 8) return 0;
    const std::uint64_t unknown = (std::uint64_t{1} << 7 * width) - 1;
    std::uint64_t size = 0;
    for (const char byte : head.substr(at, width))
      size = size << 8 | static_cast<std::uint8_t>(byte);
    if ((size & unknown) == unknown) return 0;
    at += width + (size & unknown);
  }
  return at;
}

}  // namespace

void SoundDecoder::set_header(const Header& header) {
  if (header.rate < limits::kLowestSampleRate || header.rate > limits::kHighestSampleRate) {
    fail("its sample rate of {} Hz is outside the limits of {} to {}; resample it", header.rate,
         limits::kLowestSampleRate, limits::kHighestSampleRate);
  }
  if (header.channels < 1 || header.channels > limits::kAudioChannels) {
    fail("has {} channels, and the limit is {}; mix it down", header.channels,
         limits::kAudioChannels);
  }
  header_ = header;
}

void reject_cut_sound() { fail("is cut short or damaged; copy or record it again"); }

bool is_placeholder_size(std::uint32_t size) {
  // sox writes 0x7F000000 in AIFF and 0x7FFFF000 in WAV, and arecord 0x80000000.
  return size == 0 || (size >= 0x7F000000 && size <= 0x80000000) || size >= 0xFFFF0000;
}

void check_stated_size(std::uint32_t stated, std::int64_t held) {
  constexpr int kMiscount = 128;  // some writers count the header in
  if (!is_placeholder_size(stated) && stated > held + kMiscount) {
    fail("is cut short: it holds {} of {} bytes; copy or record it again", held, stated);
  }
}

SoundDecoderPointer open_sound(Input& input, Format format) {
  if (format == Format::wav) return open_wav(input);
  if (format == Format::mp3) return open_mp3(input);
  if (format == Format::aiff || format == Format::matroska) {
    constexpr int kHeadBytes = 256;
    if (!input.size()) input.hold_all(limits::kFileBytes);
    const std::string_view head = input.hold(kHeadBytes);
    if (format == Format::aiff) {
      check_stated_size(__builtin_bswap32(little_endian(head, 4, 4)), *input.size());
    } else if (stated_matroska_size(head) > *input.size()) {
      reject_cut_sound();
    }
  }
  switch (format) {
    case Format::mp4:
      return open_with_ffmpeg(input, "mov");
    case Format::matroska:
      return open_with_ffmpeg(input, "matroska");
    case Format::aac:
      return open_with_ffmpeg(input, "aac");
    case Format::amr:
      return open_with_ffmpeg(input, "amr");
    case Format::wma:
      return open_with_ffmpeg(input, "asf");
    default:
      return open_with_sndfile(input);
  }
}

Audio read_all(SoundDecoder& decoder) {
  const SoundDecoder::Header header = decoder.header();
  const auto seconds =
      std::min<std::int64_t>(limits::kAudioSeconds, limits::kAudioSamples / header.rate);
  const std::int64_t most = seconds * header.rate;
  const auto check_length = [&](std::int64_t frames) {
    if (frames > most) fail("is longer than the limit of {} seconds; cut it into parts", seconds);
  };
  check_length(header.frames);
  Audio audio{{}, static_cast<int>(header.rate)};
  audio.samples.reserve(std::min(header.frames, 10 * header.rate));  // a header may lie
  MonoMixer mixer(header.channels);
  for (auto block = decoder.next(); !block.empty(); block = decoder.next()) {
    const std::int64_t frames = std::ssize(audio.samples) + std::ssize(block) / header.channels;
    check_length(frames);
    // Doubling all the way would need three times the limit at the last step.
    if (frames > most / 4) audio.samples.reserve(most);
    mixer.append(block, audio.samples);
  }
  if (audio.samples.empty()) fail("holds no sound; copy or record it again");
  return audio;
}

}  // namespace io

struct AudioReader::State {
  State(const std::filesystem::path& path, int raw_rate)
      : input(path),
        decoder(io::naming_errors(input.name(), [&] { return open(raw_rate); })),
        mixer(decoder->header().channels) {}

  io::SoundDecoderPointer open(int raw_rate) {
    const io::Format format = io::format_of(input);
    // Bare samples near -1 look like the start of an MP3 or AAC frame.
    const bool has_header =
        io::is_sound(format) && !(raw_rate > 0 && input.held().starts_with('\xFF'));
    if (has_header) return io::open_sound(input, format);
    if (raw_rate > 0) return io::open_raw(input, raw_rate);
    fail("is not sound in a known format; give WAV, or the rate of raw 16-bit samples");
  }

  io::Input input;
  io::SoundDecoderPointer decoder;
  io::MonoMixer mixer;
  std::vector<float> samples;
  bool ended = false;
};

AudioReader::AudioReader(const std::filesystem::path& path, int raw_rate)
    : state_(std::make_unique<State>(path, raw_rate)) {}
AudioReader::AudioReader(AudioReader&&) noexcept = default;
AudioReader::~AudioReader() = default;

int AudioReader::rate() const { return static_cast<int>(state_->decoder->header().rate); }

std::span<const float> AudioReader::next() {
  State& state = *state_;
  state.samples.clear();
  if (state.ended) return {};
  const auto block = io::naming_errors(state.input.name(), [&] { return state.decoder->next(); });
  state.ended = block.empty();
  state.mixer.append(block, state.samples);
  return state.samples;
}

}  // namespace hymm
