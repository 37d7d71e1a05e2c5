#include "frontend/speech/spectra.h"

#include <bit>
#include <cmath>
#include <numbers>

#include "core/limits.h"
#include "core/numeric.h"

namespace hymm {
namespace {

const std::vector<std::string>& filter_names() {
  static const std::vector<std::string> kNames = {"auto", "mel", "slaney", "none"};
  return kNames;
}

int fft_size_for(const SpectrumSettings& settings) {
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(settings.window)));
}

std::vector<float> hann_window(int size) {
  std::vector<float> window(size);
  for (int n = 0; n < size; ++n) {
    window[n] = static_cast<float>(square(std::sin(std::numbers::pi * n / size)));
  }
  return window;
}

}  // namespace

SpectrumSettings SpectrumSettings::at_rate(int rate, SpeechOptions::Filters filters) {
  return {.rate = rate,
          .window = nearest_int(0.025 * rate),
          .hop = nearest_int(0.010 * rate),
          .filters = filters};
}

SpectrumSettings SpectrumSettings::load(const Record& record) {
  const auto name = std::ranges::find(filter_names(), record.text("filters"));
  check_loaded(name != filter_names().end(), "a known filter bank");
  const int rate = record.integer("rate", limits::kLowestSampleRate, 48000);
  const int window = record.integer("window", 16, 2048);
  return {.rate = rate,
          .window = window,
          .hop = record.integer("hop", window / 8, window),
          .filters = static_cast<SpeechOptions::Filters>(name - filter_names().begin()),
          .mel_bands = record.integer("mel_bands", 4, 256),
          .emphasis = record.number("emphasis", 0, 0.999)};
}

Record SpectrumSettings::save() const {
  Record record;
  record.set("rate", rate)
      .set("window", window)
      .set("hop", hop)
      .set("filters", filter_names()[static_cast<int>(filters)])
      .set("mel_bands", mel_bands)
      .set("emphasis", emphasis);
  return record;
}

SpectrumAnalyzer::SpectrumAnalyzer(const SpectrumSettings& settings)
    : SpectrumAnalyzer(settings,
                       make_filter_bank(settings.filters, settings.mel_bands, settings.rate,
                                        fft_size_for(settings), settings.emphasis)) {}

SpectrumAnalyzer::SpectrumAnalyzer(const SpectrumSettings& settings, FilterBank bank)
    : settings_(settings),
      centres_(std::move(bank.centres)),
      plan_(hann_window(settings.window), fft_size_for(settings), std::move(bank.filters)) {}

Matrix SpectrumAnalyzer::analyze(std::span<const float> samples) const {
  const int spare = length(samples) - settings_.window;
  const int frames = spare < 0 ? 0 : spare / settings_.hop + 1;
  Matrix powers = Matrix::uninitialized(frames, bands());
  kernels::band_powers(plan_, {samples.data(), frames, settings_.window, settings_.hop}, powers);
  return powers;
}

Matrix SpectrumAnalyzer::analyze(const Audio& audio) const {
  if (audio.rate == settings_.rate) return analyze(audio.samples);
  return analyze(resample(audio, settings_.rate).samples);
}

SpectrumStream::SpectrumStream(const SpectrumAnalyzer& analyzer, int input_rate)
    : analyzer_(&analyzer), resampler_(input_rate, analyzer.settings().rate) {}

Matrix SpectrumStream::push(std::span<const float> samples) {
  resampler_.push(samples, waiting_);
  return take_ready_frames();
}

Matrix SpectrumStream::finish() {
  resampler_.finish(waiting_);
  return take_ready_frames();
}

Matrix SpectrumStream::take_ready_frames() {
  Matrix powers = analyzer_->analyze(waiting_);
  waiting_.erase(waiting_.begin(), waiting_.begin() + powers.rows() * analyzer_->settings().hop);
  return powers;
}

}  // namespace hymm
