#include "recognizer/stream/hearing.h"

#include <algorithm>

#include "core/fail.h"
#include "kernels/elementwise.h"

namespace hymm {

Hearing::Hearing(const SpeechFrontEnd& front_end, int rate, const ActivitySettings& settings)
    : front_end_(&front_end),
      spectra_(front_end.analyzer(), rate),
      powers_(front_end.analyzer().bands(), settings.longest),
      activity_(settings) {}

void Hearing::push(std::span<const float> samples, const Listener& listener) {
  constexpr std::size_t kPiece = 1 << 14;  // bounds the memory, and stays in the cache
  constexpr float kLargestEnergy = 1e26F;
  if (!(kernels::dot(samples, samples) < kLargestEnergy)) {
    fail("the sound has samples that are not finite, or huge; give it a full scale of 1");
  }
  for (std::size_t first = 0; first < samples.size(); first += kPiece) {
    const auto piece = samples.subspan(first, std::min(kPiece, samples.size() - first));
    add_frames(spectra_.push(piece), listener);
  }
}

void Hearing::finish(const Listener& listener) {
  add_frames(spectra_.finish(), listener);
  while (const auto stretch = activity_.find()) listener(*stretch, true);
}

void Hearing::add_frames(const Matrix& powers, const Listener& listener) {
  constexpr int kFramesPerLook = 4;
  for (int t = 0; t < powers.rows(); ++t) {
    powers_.append(powers.row(t));
    activity_.add(kernels::dot(powers.row(t), front_end_->loudness_weights()));
    if (powers_.now() % kFramesPerLook != 0) continue;
    if (const auto stretch = activity_.find()) listener(*stretch, false);
  }
}

double Hearing::seconds_at(Moment frame) const {
  const SpectrumSettings& settings = front_end_->analyzer().settings();
  const Moment sample = frame * settings.hop + (settings.window - settings.hop) / 2;
  return static_cast<double>(sample) / settings.rate;
}

}  // namespace hymm
