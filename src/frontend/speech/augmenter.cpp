#include "frontend/speech/augmenter.h"

#include <algorithm>

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"
#include "kernels/network.h"

namespace hymm {
namespace {

constexpr float kNepersPerDecibel = 0.23026F;  // of power

/// Straight lines through `knots` evenly spaced random values within +-`size`.
std::vector<float> random_curve(int points, int knots, float size, Random& random) {
  std::vector<float> values(knots + 1);
  for (float& value : values) value = random.uniform(-size, size);
  std::vector<float> curve(points);
  const float step = (knots - 1.0F) / std::max(1, points - 1);
  for (int i = 0; i < points; ++i) {
    const int knot = static_cast<int>(i * step);
    curve[i] = values[knot] + (i * step - knot) * (values[knot + 1] - values[knot]);
  }
  return curve;
}

std::vector<float> random_gains(int points, int knots, float decibels, Random& random) {
  std::vector<float> gains = random_curve(points, knots, decibels, random);
  kernels::exp_in_place(gains, kNepersPerDecibel);
  return gains;
}

class SpeechAugmenter : public Augmenter {
 public:
  SpeechAugmenter(const SpeechFrontEnd& front_end, std::shared_ptr<const NoiseSources> noises,
                  const SpeechVariation& variation)
      : centres_(front_end.analyzer().centres()),
        loudness_weights_(front_end.loudness_weights()),
        noises_(std::move(noises)),
        limits_(variation) {}

  Variant vary(const Pattern& pattern, Random& random) const override {
    Variant variant = retimed(pattern, random);
    Matrix& powers = variant.pattern.values;
    kernels::log_in_place(powers.values(), 1e-9F);
    powers = kernels::product(powers, frequency_warp(random));
    kernels::exp_in_place(powers.values(), random.factor(limits_.contrast));
    colour(powers, random_gains(powers.cols(), 6, limits_.equalizer, random));
    const std::vector<float> swell = random_gains(powers.rows(), 4, limits_.swell, random);
    for (int t = 0; t < powers.rows(); ++t) {
      kernels::scale_in_place(powers.row(t), variant.source_rows[t] < 0 ? 0 : swell[t]);
    }
    if (random.chance(limits_.echo_chance)) reverberate(powers, random);
    if (random.chance(limits_.noise_chance)) add_noise(powers, random);
    if (limits_.wordless_chance > 0 && random.chance(limits_.wordless_chance)) {
      powers = draw_noise(powers.rows(), random);
      std::ranges::fill(variant.source_rows, -1);
    }
    if (random.chance(limits_.narrow_chance)) cut_top_bands(powers, random);
    scale_to_peak(powers, EndpointSettings().click);
    return variant;
  }

 private:
  /// Another pace, and other margins: endpoints move when there is noise.
  Variant retimed(const Pattern& pattern, Random& random) const {
    constexpr float kMostAdded = 14;
    constexpr float kTrimChance = 0.3F;
    constexpr float kMostCut = 0.06F;
    const int rows = pattern.values.rows();
    const auto extension = [&](int side) {
      const float margin = pattern.traits.size() == 2 ? pattern.traits[side] : 0;
      if (random.chance(kTrimChance))
        return -random.uniform(0, std::min(margin + kMostCut * rows, 0.4F * rows));
      return random.uniform(0, std::max(0.0F, kMostAdded - margin));
    };
    const float begin = -extension(0);
    const float span = rows - 1 + extension(1) - begin;
    const int steps = std::max(2, nearest_int(span * random.factor(limits_.tempo)));

    std::vector<float> positions = random_curve(steps, 5, limits_.unevenness, random);
    kernels::exp_in_place(positions);
    std::exclusive_scan(positions.begin(), positions.end(), positions.begin(), 0.0F);
    kernels::scale_in_place(positions, span / positions.back(), begin);

    Variant variant{{sample_rows(pattern.values, positions)}, std::vector<int>(steps)};
    for (int t = 0; t < steps; ++t) {
      const int row = static_cast<int>(std::floor(positions[t] + 0.5F));
      variant.source_rows[t] = row >= 0 && row < rows ? row : -1;
    }
    return variant;
  }

  /// The matrix that reads each band from a little higher or lower.
  Matrix frequency_warp(Random& random) const {
    const int bands = length(centres_);
    const float factor = random.factor(limits_.vocal_tract);
    const std::vector<float> shifts = random_curve(bands, 5, limits_.formant_shift, random);
    Matrix warp(bands, bands);
    for (int band = 0, below = 0; band < bands; ++band) {
      const float hertz = centres_[band] * factor;
      while (below + 2 < bands && centres_[below + 1] < hertz) ++below;
      const float place =
          below + (hertz - centres_[below]) / (centres_[below + 1] - centres_[below]);
      const float source = std::clamp(place + shifts[band], 0.0F, bands - 1.001F);
      const int lower = static_cast<int>(source);
      warp(lower, band) = lower + 1 - source;
      warp(lower + 1, band) = source - lower;
    }
    return warp;
  }

  static void colour(Matrix& powers, const std::vector<float>& gains) {
    kernels::standardize_rows(powers, std::vector<float>(gains.size()), gains);
  }

  /// An exponential tail, of 0.15 to 0.9 s to fall by 60 dB.
  static void reverberate(Matrix& powers, Random& random) {
    const float decay = std::exp(-0.138F / random.uniform(0.15F, 0.9F));
    const float strength = (1 - decay) * std::exp(kNepersPerDecibel * random.uniform(-15, 3));
    std::vector<float> tail(powers.cols());
    for (int t = 0; t < powers.rows(); ++t) {
      kernels::add_scaled(tail, strength, powers.row(t));
      kernels::scale_in_place(tail, decay - strength);
      kernels::add_scaled(powers.row(t), 1, tail);
    }
  }

  /// As a telephone or a lower sample rate does.
  void cut_top_bands(Matrix& powers, Random& random) const {
    const float cutoff = random.uniform(3600, 5500);
    std::vector<float> gains(centres_.size());
    std::ranges::transform(centres_, gains.begin(), [=](float hertz) { return hertz < cutoff; });
    colour(powers, gains);
  }

  Matrix draw_noise(int rows, Random& random) const {
    constexpr float kRecordedChance = 0.5F;
    constexpr float kBabbleChance = 0.4F;
    constexpr float kRoughness = 7;
    constexpr float kFlutter = 4;
    const bool recorded = !noises_->recorded.empty() && random.chance(kRecordedChance);
    const bool white = !recorded && !random.chance(kBabbleChance);
    const Matrix& source = recorded ? noises_->recorded : white ? noises_->white : noises_->babble;
    std::vector<int> excerpt(rows);
    const int start = random.below(source.rows());
    for (int t = 0; t < rows; ++t) excerpt[t] = (start + t) % source.rows();
    Matrix noise = select_rows(source, excerpt);

    std::vector<float> gains = centres_;  // from white to brown
    kernels::log_in_place(gains, 50);
    kernels::exp_in_place(gains, white ? random.uniform(-2.2F, 0.3F) : 0);
    kernels::multiply_in_place(
        gains, random_gains(noise.cols(), 7, random.uniform(0, kRoughness), random));
    colour(noise, gains);
    const std::vector<float> flutter =
        random_gains(rows, 2 + rows / 8, random.uniform(0, kFlutter), random);
    for (int t = 0; t < rows; ++t) kernels::scale_in_place(noise.row(t), flutter[t]);
    return noise;
  }

  void add_noise(Matrix& powers, Random& random) const {
    const Matrix noise = draw_noise(powers.rows(), random);
    // A word's mean level is about 0.4 of its highest.
    const float speech = 0.4F * kernels::maximum(weighted_levels(powers, loudness_weights_));
    const auto level = static_cast<float>(mean(weighted_levels(noise, loudness_weights_)));
    const float snr =
        std::lerp(limits_.lowest_snr, limits_.highest_snr, std::pow(random.uniform(), 1.5F));
    kernels::add_scaled(noise.values(),
                        speech / (level + 1e-20F) * std::exp(-kNepersPerDecibel * snr),
                        powers.values());
  }

  std::vector<float> centres_;
  std::vector<float> loudness_weights_;
  std::shared_ptr<const NoiseSources> noises_;
  SpeechVariation limits_;
};

class SpeechSpoiler : public Augmenter {
 public:
  SpeechSpoiler(std::span<const Pattern> training, AugmenterPointer augmenter)
      : training_(training), augmenter_(std::move(augmenter)) {}

  Variant vary(const Pattern& pattern, Random& random) const override {
    constexpr float kLeastShare = 0.5F;
    const int rows = pattern.values.rows();
    const Matrix other = resize_rows(training_[random.below(length(training_))].values, rows);
    const int count = nearest_int(rows * random.uniform(kLeastShare, 1));
    const int first = random.chance(0.5F) ? 0 : rows - count;
    Pattern spoilt = pattern;
    for (int t = first; t < first + count; ++t) {
      std::ranges::copy(other.row(rows - 1 - t), spoilt.values.row(t).begin());
    }
    return augmenter_->vary(spoilt, random);
  }

 private:
  std::span<const Pattern> training_;
  AugmenterPointer augmenter_;
};

}  // namespace

AugmenterPointer make_speech_augmenter(const SpeechFrontEnd& front_end,
                                       std::shared_ptr<const NoiseSources> noises,
                                       const SpeechVariation& variation) {
  return std::make_shared<SpeechAugmenter>(front_end, std::move(noises), variation);
}

AugmenterPointer make_speech_spoiler(std::span<const Pattern> training,
                                     AugmenterPointer augmenter) {
  return std::make_shared<SpeechSpoiler>(training, std::move(augmenter));
}

}  // namespace hymm
