#include "evaluation/exhibits.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/numeric.h"
#include "frontend/speech/resampler.h"
#include "hymm/error.h"
#include "hymm/files.h"
#include "hymm/report.h"

namespace hymm::evaluation {
namespace {

std::string data_url(std::string_view media_type, std::string_view bytes) {
  return fmt::format("data:{};base64,{}", media_type, base64(bytes));
}

/// Enough to tell the word by ear.
std::string short_wav(Audio audio) {
  constexpr int kHighestRate = 12'000;
  constexpr int kMostSeconds = 10;
  audio.samples.resize(std::min(length(audio.samples), kMostSeconds * audio.rate));
  return encode_wav(audio.rate > kHighestRate ? resample(audio, kHighestRate) : audio);
}

/// Returns the bytes that it added.
std::size_t add_media(const Example& example, InputKind input, Json& exhibit) {
  std::shared_ptr<const Signal> signal;
  try {
    signal = example.load();
  } catch (const Error&) {
    return 0;  // moved or removed since it was scored; the page then shows its name alone
  }
  const Thumbnail picture = thumbnail(*signal, input);
  const std::string picture_url = data_url(picture.media_type, picture.bytes);
  exhibit["picture"] = picture_url;
  const auto* audio = std::get_if<Audio>(signal.get());
  if (audio == nullptr) return picture_url.size();
  const std::string sound_url = data_url("audio/wav", short_wav(*audio));
  exhibit["sound"] = sound_url;
  return picture_url.size() + sound_url.size();
}

}  // namespace

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    unsigned bits = 0;
    for (int i = 0; i < length(group); ++i) {
      bits |= static_cast<unsigned char>(group[i]) << (16 - 8 * i);
    }
    for (int i = 0; i < 4; ++i)
      text += i <= length(group) ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

int Exhibits::add(int example) {
  const auto [entry, is_new] = index_of_example_.try_emplace(example, length(examples_));
  if (is_new) examples_.push_back(example);
  return entry->second;
}

Json Exhibits::to_json() const {
  constexpr std::size_t kMediaBytes = 8 << 20;
  std::size_t spent = 0;
  Json list = Json::array();
  for (const int index : examples_) {
    const Example& example = evaluation_.examples[index];
    Json exhibit{{"path", example.name}, {"label", example.label}, {"group", example.group}};
    if (spent < kMediaBytes) spent += add_media(example, evaluation_.input, exhibit);
    list.push_back(std::move(exhibit));
  }
  return list;
}

}  // namespace hymm::evaluation
