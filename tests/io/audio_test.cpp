#include <sndfile.h>

#include <cmath>
#include <cstring>
#include <numeric>

#include "core/limits.h"
#include "io/file.h"
#include "scratch.h"

namespace hymm::testing {
namespace {

using ::testing::HasSubstr;

constexpr int kToneRate = 16'000;
constexpr int kWav16 = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
constexpr int kMp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
constexpr std::size_t kRateField = 24;

/// It swells and fades, so that a shift in time shows.
std::vector<float> tone() {
  std::vector<float> samples(10'000);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = static_cast<float>(0.5 * std::sin(0.17 * i) * std::sin(3.14 * i / 10'000));
  }
  return samples;
}

/// The tone as libsndfile writes it, with a gain for each channel.
std::string sound_file(int format, const std::vector<float>& gains = {1}) {
  std::vector<float> interleaved;
  for (const float sample : tone()) {
    for (const float gain : gains) interleaved.push_back(gain * sample);
  }
  const Scratch scratch;
  const auto path = scratch.path() / "sound";
  SF_INFO info{
      .samplerate = kToneRate, .channels = static_cast<int>(gains.size()), .format = format};
  SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
  sf_write_float(file, interleaved.data(), std::ssize(interleaved));
  sf_close(file);
  return bytes_of(path);
}

/// The energy of the difference from the tone, as a share of the tone's.
double distortion(const Audio& audio, double gain = 1) {
  const std::vector<float> expected = tone();
  if (audio.rate != kToneRate || audio.samples.size() != expected.size()) return INFINITY;
  double error = 0;
  for (std::size_t i = 0; i < expected.size(); ++i)
    error += std::pow(audio.samples[i] / gain - expected[i], 2);
  return error / std::inner_product(expected.begin(), expected.end(), expected.begin(), 0.0);
}

std::string with_field(std::string bytes, std::size_t at, std::uint32_t value) {
  std::memcpy(&bytes[at], &value, sizeof value);
  return bytes;
}

std::string with_data_size(const std::string& wav, std::uint32_t size) {
  return with_field(with_field(wav, 4, size), wav.find("data") + 4, size);
}

TEST(Sound, EveryFormatGivesTheSameSamples) {
  for (const int container : {SF_FORMAT_WAV, SF_FORMAT_WAVEX, SF_FORMAT_RF64, SF_FORMAT_AIFF}) {
    for (const int encoding :
         {SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_PCM_32, SF_FORMAT_FLOAT,
          SF_FORMAT_DOUBLE, SF_FORMAT_ULAW, SF_FORMAT_ALAW}) {
      EXPECT_LT(distortion(decoded<Audio>(sound_file(container | encoding))), 1e-3)
          << std::hex << (container | encoding);
    }
  }
  EXPECT_LT(distortion(decoded<Audio>(sound_file(SF_FORMAT_FLAC | SF_FORMAT_PCM_16))), 1e-7);
  for (const int lossy : {SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_OGG | SF_FORMAT_OPUS, kMp3}) {
    EXPECT_LT(distortion(decoded<Audio>(sound_file(lossy))), 0.02) << std::hex << lossy;
  }
}

TEST(Sound, APipedWavIsReadToItsEnd) {
  for (const int format :
       {kWav16, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, SF_FORMAT_WAV | SF_FORMAT_FLOAT}) {
    for (const std::uint32_t size : {0U, 0x7FFFF000U, 0x80000000U, 0xFFFFFFFFU}) {
      EXPECT_LT(distortion(decoded<Audio>(with_data_size(sound_file(format), size))), 1e-7);
    }
  }
}

TEST(Sound, TagsAfterTheSamplesAreNoSound) {
  EXPECT_LT(distortion(decoded<Audio>(sound_file(kWav16) + "LIST" + std::string(400, 'x'))), 1e-7);
}

TEST(Sound, ASilentOrInvertedChannelCancelsNothing) {
  EXPECT_LT(distortion(decoded<Audio>(sound_file(kWav16, {1, 1}))), 1e-7);
  EXPECT_LT(distortion(decoded<Audio>(sound_file(kWav16, {0, 1})), 0.5), 1e-7);
  EXPECT_LT(distortion(decoded<Audio>(sound_file(kWav16, {1, 0})), 0.5), 1e-7);
  EXPECT_LT(distortion(decoded<Audio>(sound_file(kWav16, {1, -1}))), 1e-7);
  EXPECT_LT(distortion(decoded<Audio>(sound_file(kWav16, {0, 1, -1, 1})), 0.75), 1e-7);
  EXPECT_LT(distortion(decoded<Audio>(sound_file(kMp3, {1, -1}))), 0.02);
}

TEST(Sound, AFileCutShortIsRefusedQuietly) {
  for (const int format :
       {kWav16, SF_FORMAT_AIFF | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, kMp3}) {
    const std::string bytes = sound_file(format);
    EXPECT_THAT(refusal_of(bytes.substr(0, bytes.size() / 2)), HasSubstr("cut short"))
        << std::hex << format;
    EXPECT_THAT(refusal_of(bytes.substr(0, 30)), ::testing::ContainsRegex("cut short|damaged"));
  }
  EXPECT_THAT(refusal_of(encode_wav({{}, kToneRate})), HasSubstr("no sound"));
  EXPECT_THAT(refusal_of(with_data_size(sound_file(kWav16), 3'000'000'000)),
              HasSubstr("cut short"));
}

TEST(Sound, SamplesThatAreNoNumbersAreRefused) {
  const std::string bytes = sound_file(SF_FORMAT_WAV | SF_FORMAT_FLOAT);
  EXPECT_THAT(refusal_of(with_field(bytes, bytes.size() - 4, 0x7FC00000)),
              HasSubstr("not numbers"));
}

TEST(Sound, LimitsAreJudgedByTheHeader) {
  EXPECT_THAT(refusal_of(with_field(sound_file(kWav16), kRateField, 1)), HasSubstr("1 Hz"));
  const Scratch scratch;
  const auto path = scratch.write("day.wav", with_data_size(sound_file(kWav16), 0));
  std::filesystem::resize_file(path, 86'400LL * kToneRate * 2);
  EXPECT_THAT(refusal([&] { read_signal(path); }), HasSubstr("day.wav: is longer than the limit"));
}

TEST(Sound, WhatIsWrittenIsReadBackAndClipped) {
  EXPECT_EQ(decoded<Audio>(encode_wav({{0, 0.25F, -1, 7}, 8'000})).samples,
            (std::vector<float>{0, 0.25F, -1, 32'767.0F / 32'768}));
}

Audio streamed(const std::filesystem::path& path, int raw_rate = 0) {
  AudioReader reader(path, raw_rate);
  Audio audio{{}, reader.rate()};
  for (auto block = reader.next(); !block.empty(); block = reader.next()) {
    audio.samples.insert(audio.samples.end(), block.begin(), block.end());
  }
  return audio;
}

TEST(AudioReader, GivesWhatTheWholeFileGives) {
  const Scratch scratch;
  for (const int format : {kWav16, SF_FORMAT_FLAC | SF_FORMAT_PCM_24, kMp3}) {
    const std::string bytes = sound_file(format, {1, -1});
    EXPECT_EQ(streamed(scratch.write("sound", bytes)).samples, decoded<Audio>(bytes).samples);
  }
}

TEST(AudioReader, TakesBareSamplesOnlyWithTheirRate) {
  const Scratch scratch;
  const auto path = scratch.write("bare", sound_file(SF_FORMAT_RAW | SF_FORMAT_PCM_16));
  EXPECT_LT(distortion(streamed(path, kToneRate)), 1e-7);
  EXPECT_THAT(refusal([&] { streamed(path); }), HasSubstr("bare: is not sound"));
}

TEST(AudioReader, PassesOnWhatAPipeHoldsWithoutWaitingForMore) {
  int ends[2];
  ASSERT_EQ(::pipe(ends), 0);
  const io::Descriptor read_end(ends[0]);
  const io::Descriptor write_end(ends[1]);
  io::write_all(ends[1], with_data_size(sound_file(kWav16), 0).substr(0, 44 + 201));
  AudioReader reader("/dev/fd/" + std::to_string(ends[0]));
  EXPECT_EQ(reader.next().size(), 100);
}

}  // namespace
}  // namespace hymm::testing
