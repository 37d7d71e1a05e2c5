#include "hymm/features.h"

#include <array>
#include <cmath>

#include "core/fail.h"
#include "core/limits.h"
#include "core/numeric.h"
#include "frontend/deltas.h"
#include "frontend/front_end.h"
#include "frontend/ink/direction_view.h"
#include "frontend/speech/cepstra.h"
#include "kernels/elementwise.h"

namespace hymm::features {
namespace {

constexpr float kPowerFloor = 1e-8F;  // of the strongest

void check_range(std::string_view name, double value, double lowest, double highest) {
  if (value >= lowest && value <= highest) return;
  throw OptionError(fmt::format("{} takes {:g} to {:g}, not {:g}", name, lowest, highest, value));
}

SpectrumAnalyzer analyzer_for(int rate, const SpectrumOptions& options) {
  check_range("rate", rate, limits::kLowestSampleRate, limits::kHighestSampleRate);
  check_range("window", options.window, 16.0 / rate, 16'384.0 / rate);
  check_range("hop", options.hop, 1.0 / rate, 10);
  check_range("bands", options.bands, 1, 512);
  check_range("emphasis", options.emphasis, 0, 1);
  return SpectrumAnalyzer({.rate = rate,
                           .window = nearest_int(options.window * rate),
                           .hop = nearest_int(options.hop * rate),
                           .filters = options.filters,
                           .mel_bands = options.bands,
                           .emphasis = options.emphasis});
}

/// Band powers as `values` times e^`log_peak`, so that no level of sound overflows or vanishes.
struct RelativePowers {
  Matrix values;
  float log_peak = 0;
};

RelativePowers relative_powers(const SpectrumAnalyzer& analyzer, std::span<const float> samples) {
  double log_gain = 0;
  std::vector<float> rescaled;
  if (const float energy = kernels::dot(samples, samples); !(energy > 1e-10F && energy < 1e20F)) {
    if (!all_finite(samples)) fail("the sound has samples that are not finite; correct them");
    float top = 1e-30F;
    for (const float sample : samples) top = std::max(top, std::abs(sample));
    for (const float sample : samples) rescaled.push_back(sample / top);
    samples = rescaled;
    log_gain = 2 * std::log(top);
  }
  Matrix powers = analyzer.analyze(samples);
  if (powers.empty()) return {std::move(powers)};
  const float peak = std::max(kernels::maximum(powers.values()), 1e-30F);
  kernels::scale_in_place(powers.values(), 1 / peak);
  return {std::move(powers), static_cast<float>(log_gain + std::log(peak))};
}

Matrix cepstra_of(std::span<const float> samples, int rate, SpeechOptions::Cepstra type,
                  int coefficients, const SpectrumOptions& options) {
  const SpectrumAnalyzer analyzer = analyzer_for(rate, options);
  check_range("coefficients", coefficients, 1, std::min(64, analyzer.bands()));
  RelativePowers powers = relative_powers(analyzer, samples);
  if (powers.values.empty()) return {0, coefficients};
  const CepstraSettings settings{.type = type,
                                 .coefficients = coefficients,
                                 .deltas = 0,
                                 .floor = kPowerFloor,
                                 .mean_shares = {0}};
  Matrix cepstra = make_cepstra_view(analyzer, settings)->of({std::move(powers.values)});
  // The level returns to the first coefficient. LPC's is the residual power of a windowed frame.
  const float bands = analyzer.bands();
  const float level = type == SpeechOptions::Cepstra::mfcc
                          ? powers.log_peak * std::sqrt(bands)
                          : powers.log_peak - std::log(2 * (bands - 1));
  for (int t = 0; t < cepstra.rows(); ++t) cepstra(t, 0) += level;
  return cepstra;
}

struct InkReading {
  InkReading(const Image& image, InputKind kind, const InkOptions& ink) {
    if (image.width < 1 || image.height < 1 ||
        std::ssize(image.pixels) != std::int64_t{image.width} * image.height) {
      fail("the picture does not have width times height pixels; correct its size");
    }
    options.input = kind;
    options.ink = ink;
    const std::array sample = {std::make_shared<const Signal>(image)};
    front_end = make_front_end(sample, options);
    pattern = front_end->extract(*sample.front());
  }

  TrainOptions options;
  FrontEndPointer front_end;
  Pattern pattern;
};

}  // namespace

Matrix log_spectra(std::span<const float> samples, int rate, const SpectrumOptions& options) {
  RelativePowers powers = relative_powers(analyzer_for(rate, options), samples);
  kernels::log_in_place(powers.values.values(), kPowerFloor);
  kernels::scale_in_place(powers.values.values(), 1, powers.log_peak);
  return std::move(powers.values);
}

Matrix mfcc(std::span<const float> samples, int rate, int coefficients,
            const SpectrumOptions& options) {
  return cepstra_of(samples, rate, SpeechOptions::Cepstra::mfcc, coefficients, options);
}

Matrix lpcc(std::span<const float> samples, int rate, int coefficients,
            const SpectrumOptions& options) {
  SpectrumOptions unfiltered = options;
  unfiltered.filters = SpeechOptions::Filters::none;
  return cepstra_of(samples, rate, SpeechOptions::Cepstra::lpc, coefficients, unfiltered);
}

Matrix with_deltas(MatrixView sequence, int orders) {
  check_range("orders", orders, 0, 9);
  if (sequence.rows == 0 || sequence.cols == 0)
    return {sequence.rows, sequence.cols * (1 + orders)};
  return hymm::with_deltas(sequence, orders);
}

Matrix normalized_ink(const Image& image, InputKind kind, const InkOptions& options) {
  return InkReading(image, kind, options).pattern.values;
}

Matrix contour(const Image& image, InputKind kind, const InkOptions& options) {
  const InkReading ink(image, kind, options);
  return ink.front_end->sequence_view({&ink.pattern, 1}, ink.options)->of(ink.pattern);
}

Matrix edge_directions(const Image& image, InputKind kind, const InkOptions& options) {
  const Pattern ink = InkReading(image, kind, options).pattern;
  return DirectionView({.rows = ink.values.rows(), .cols = ink.values.cols()}).of(ink);
}

}  // namespace hymm::features
