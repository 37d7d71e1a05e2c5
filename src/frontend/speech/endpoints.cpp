#include "frontend/speech/endpoints.h"

#include <algorithm>
#include <cmath>

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

constexpr float kSilent = 1e-20F;

/// The level of the background. Digital silence says nothing about it, and is left out.
float noise_level(const std::vector<float>& levels, float peak) {
  constexpr float kDigitalSilence = 1e-7F;
  constexpr double kQuietShare = 0.25;
  std::vector<float> live;
  live.reserve(levels.size());
  std::ranges::copy_if(levels, std::back_inserter(live),
                       [&](float level) { return level >= kDigitalSilence * peak; });
  return quantile(std::move(live), kQuietShare);
}

/// Of the runs of loud frames with only short pauses, the one with the most amplitude.
FrameRange loudest_stretch(const std::vector<float>& levels, float threshold, int longest_pause) {
  FrameRange best;
  FrameRange current;
  float best_weight = 0;
  float weight = 0;
  for (int t = 0; t < length(levels); ++t) {
    if (levels[t] < threshold) continue;
    if (weight == 0 || t - current.end > longest_pause) {
      current.begin = t;
      weight = 0;
    }
    current.end = t + 1;
    weight += std::sqrt(levels[t]);
    if (weight > best_weight) {
      best = current;
      best_weight = weight;
    }
  }
  return best;
}

/// In decibels, the widest swing of any quarter of the spectrum, smoothed over time. Averaging
/// logarithms keeps one strong, narrow and therefore unsteady band from deciding it.
float spectral_contrast(MatrixView powers, float peak) {
  constexpr int kParts = 4;
  constexpr int kSmoothing = 8;
  const int span = std::clamp(powers.rows / 4, 1, kSmoothing);
  Matrix logs(powers);
  kernels::log_in_place(logs.values(), 1e-7F * peak);
  Matrix averaging(powers.cols, kernels::kLanes);
  for (int band = 0; band < powers.cols; ++band) {
    averaging(band, band * kParts / powers.cols) = 4.343F * kParts / powers.cols / span;
  }
  const Matrix parts = kernels::product(logs, averaging);

  float contrast = 0;
  for (int part = 0; part < kParts; ++part) {
    float level = 0;  // relative to the first span
    float lowest = 0;
    float highest = 0;
    for (int t = span; t < powers.rows; ++t) {
      level += parts(t, part) - parts(t - span, part);
      lowest = std::min(lowest, level);
      highest = std::max(highest, level);
    }
    contrast = std::max(contrast, highest - lowest);
  }
  return contrast;
}

bool is_noise(MatrixView powers, float peak, std::span<const float> loudness_weights,
              const EndpointSettings& settings) {
  const float contrast = spectral_contrast(powers, peak);
  return contrast < settings.least_contrast ||
         (contrast < settings.word_contrast && powers.rows > settings.longest_flat_word &&
          loudness_rise(powers, loudness_weights, settings.click) < settings.least_rise);
}

float peak_level(MatrixView powers, int click) {
  const std::vector<float> evenly(powers.cols, 1.0F / powers.cols);
  return std::max(kernels::maximum(without_clicks(weighted_levels(powers, evenly), click)),
                  kSilent);
}

}  // namespace

EndpointSettings EndpointSettings::load(const Record& record) {
  return {.click = record.integer("click", 1, 100),
          .over_noise = record.number("over_noise", 0, 100),
          .always_speech = record.number("always_speech", -100, 0),
          .never_speech = record.number("never_speech", -100, 0),
          .longest_pause = record.integer("longest_pause", 0, 1000),
          .margin_before = record.integer("margin_before", 0, 1000),
          .margin_after = record.integer("margin_after", 0, 1000),
          .inaudible = record.number("inaudible", -200, 0),
          .least_contrast = record.number("least_contrast", 0, 100),
          .least_rise = record.number("least_rise", 0, 100),
          .longest_flat_word = record.integer("longest_flat_word", 0, 1000),
          .word_contrast = record.number("word_contrast", 0, 100)};
}

Record EndpointSettings::save() const {
  Record record;
  record.set("click", click)
      .set("over_noise", over_noise)
      .set("always_speech", always_speech)
      .set("never_speech", never_speech)
      .set("longest_pause", longest_pause)
      .set("margin_before", margin_before)
      .set("margin_after", margin_after)
      .set("inaudible", inaudible)
      .set("least_contrast", least_contrast)
      .set("least_rise", least_rise)
      .set("longest_flat_word", longest_flat_word)
      .set("word_contrast", word_contrast);
  return record;
}

std::vector<float> weighted_levels(MatrixView powers, std::span<const float> weights) {
  std::vector<float> levels(powers.rows);
  for (int t = 0; t < powers.rows; ++t) levels[t] = kernels::dot(powers.row(t), weights);
  return levels;
}

std::vector<float> without_clicks(const std::vector<float>& levels, int width) {
  width = std::min(width, length(levels));
  const int windows = length(levels) - width + 1;
  std::vector<float> lowest(levels.begin(), levels.begin() + windows);
  std::vector<float> opened(levels.size(), 0);
  for (int shift = 1; shift < width; ++shift) {
    for (int t = 0; t < windows; ++t) lowest[t] = std::min(lowest[t], levels[t + shift]);
  }
  for (int shift = 0; shift < width; ++shift) {
    for (int t = 0; t < windows; ++t) opened[t + shift] = std::max(opened[t + shift], lowest[t]);
  }
  return opened;
}

float loudness_rise(MatrixView powers, std::span<const float> loudness_weights, int click) {
  constexpr double kQuietShare = 0.05;
  const std::vector<float> levels = weighted_levels(powers, loudness_weights);
  const float loudest = kernels::maximum(without_clicks(levels, click));
  return 10 * std::log10((loudest + kSilent) / (quantile(levels, kQuietShare) + kSilent));
}

void scale_to_peak(Matrix& powers, int click) {
  kernels::scale_in_place(powers.values(), 1 / peak_level(powers, click));
}

Endpoints find_endpoints(MatrixView powers, std::span<const float> loudness_weights,
                         const EndpointSettings& settings) {
  const std::vector<float> loudness =
      without_clicks(weighted_levels(powers, loudness_weights), settings.click);
  const float loudest = kernels::maximum(loudness);
  if (!(loudest > kSilent)) return {.word = {0, 1}, .kept = {0, 1}, .peak = 1, .blank = true};

  const float threshold =
      std::max(std::min(noise_level(loudness, loudest) * power_ratio(settings.over_noise),
                        loudest * power_ratio(settings.always_speech)),
               loudest * power_ratio(settings.never_speech));
  const FrameRange word = loudest_stretch(loudness, threshold, settings.longest_pause);

  FrameRange kept{std::max(0, word.begin - settings.margin_before),
                  std::min(powers.rows, word.end + settings.margin_after)};
  const float peak = peak_level(powers.row_range(kept.begin, kept.size()), settings.click);
  const float least = peak * power_ratio(settings.inaudible) * powers.cols;
  const auto inaudible = [&](int t) { return kernels::sum(powers.row(t)) < least; };
  while (kept.begin < word.begin && inaudible(kept.begin)) ++kept.begin;
  while (kept.end > word.end && inaudible(kept.end - 1)) --kept.end;

  const bool blank =
      powers.rows < settings.click ||
      is_noise(powers.row_range(kept.begin, kept.size()), peak, loudness_weights, settings);
  return {word, kept, peak, blank};
}

}  // namespace hymm
