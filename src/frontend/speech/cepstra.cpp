#include "frontend/speech/cepstra.h"

#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "core/numeric.h"
#include "frontend/deltas.h"
#include "frontend/speech/endpoints.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"
#include "kernels/network.h"

namespace hymm {
namespace {

constexpr int kMostCoefficients = 64;

/// For MFCCs the orthonormal DCT-II; for LPC the cosines that turn powers into an autocorrelation.
Matrix cosine_transform(const SpectrumAnalyzer& analyzer, const CepstraSettings& settings) {
  const int bands = analyzer.bands();
  Matrix transform(bands, kernels::padded(settings.coefficients));
  for (int band = 0; band < bands; ++band) {
    const double turns = analyzer.centres()[band] / analyzer.settings().rate;
    for (int k = 0; k < settings.coefficients; ++k) {
      transform(band, k) = static_cast<float>(
          settings.type == SpeechOptions::Cepstra::lpc
              ? std::cos(2 * std::numbers::pi * k * turns) * (turns == 0 || turns == 0.5 ? 1 : 2)
              : std::cos(std::numbers::pi * k * (band + 0.5) / bands) *
                    std::sqrt((k == 0 ? 1.0 : 2.0) / bands));
    }
  }
  return transform;
}

/// Quiet frames hardly count in the mean, so that it does not depend on the margins.
Matrix mean_of_word(MatrixView powers, MatrixView cepstra) {
  constexpr float kHalfWeightLevel = 0.003F;
  std::vector<float> weights =
      weighted_levels(powers, std::vector<float>(powers.cols, 1.0F / powers.cols));
  for (float& weight : weights) weight = weight / (weight + kHalfWeightLevel) + 1e-8F;
  kernels::scale_in_place(weights, 1 / kernels::sum(weights));
  return kernels::product(as_row(weights), cepstra);
}

class CepstraView : public View {
 public:
  CepstraView(CepstraSettings settings, Matrix transform)
      : settings_(std::move(settings)), transform_(std::move(transform)) {
    settings_.mean_shares.resize(transform_.cols(), settings_.mean_shares.back());
  }

  int width() const override { return settings_.coefficients * (1 + settings_.deltas); }

  Matrix of(const Pattern& pattern) const override {
    check_loaded(pattern.values.cols() == transform_.rows(), "cepstra of the front end's bands");
    MatrixView powers = pattern.values;
    if (!settings_.margins && pattern.traits.size() == 2) {
      const int before = nearest_int(pattern.traits[0]);
      powers = powers.row_range(before, powers.rows - before - nearest_int(pattern.traits[1]));
    }
    Matrix cepstra = cepstra_of(powers);
    Matrix mean = mean_of_word(powers, cepstra);
    kernels::multiply_in_place(mean.values(), settings_.mean_shares);
    kernels::standardize_rows(cepstra, mean.values(), std::vector<float>(cepstra.cols(), 1));
    return with_deltas(cepstra.view().col_range(0, settings_.coefficients), settings_.deltas);
  }

  Record save() const override {
    Record record("speech-cepstra");
    record.set("lpc", settings_.type == SpeechOptions::Cepstra::lpc)
        .set("coefficients", settings_.coefficients)
        .set("deltas", settings_.deltas)
        .set("floor", settings_.floor)
        .set("mean_shares", settings_.mean_shares)
        .set("margins", settings_.margins)
        .set("transform", transform_);
    return record;
  }

 private:
  Matrix cepstra_of(MatrixView powers) const {
    Matrix spectra(powers);
    const auto floor = static_cast<float>(settings_.floor);
    if (settings_.type == SpeechOptions::Cepstra::mfcc) {
      kernels::log_in_place(spectra.values(), floor);
      return kernels::product(spectra, transform_);
    }
    kernels::scale_in_place(spectra.values(), 1, floor);
    const Matrix autocorrelations = kernels::product(spectra, transform_);
    Matrix cepstra(powers.rows, transform_.cols());
    for (int t = 0; t < powers.rows; ++t) {
      lpc_cepstrum(autocorrelations.row(t).first(settings_.coefficients),
                   cepstra.row(t).first(settings_.coefficients));
    }
    return cepstra;
  }

  CepstraSettings settings_;
  Matrix transform_;
};

}  // namespace

ViewPointer make_cepstra_view(const SpectrumAnalyzer& analyzer, const CepstraSettings& settings) {
  CepstraSettings fitting = settings;
  fitting.coefficients = std::min(settings.coefficients, analyzer.bands());
  return std::make_shared<CepstraView>(fitting, cosine_transform(analyzer, fitting));
}

std::vector<float> fit_mean_shares(const SpectrumAnalyzer& analyzer, CepstraSettings settings,
                                   std::span<const Pattern> patterns, std::span<const int> labels) {
  constexpr int kMostPatterns = 400;
  constexpr float kHarmless = 0.25F;  // a share of variance within classes that is mere chance
  constexpr float kSlope = 1.5F;
  constexpr float kMostShare = 0.6F;
  settings.deltas = 0;
  settings.mean_shares = {0};
  settings.margins = true;
  const ViewPointer view = make_cepstra_view(analyzer, settings);
  ColumnMoments all;
  std::map<int, ColumnMoments> by_class;
  for (int i = 0; i < length(patterns); i += divide_up(length(patterns), kMostPatterns)) {
    const Matrix mean = mean_of_word(patterns[i].values, view->of(patterns[i]));
    all.add(mean);
    by_class[labels[i]].add(mean);
  }
  const double freedom = all.count() - length(by_class);
  if (freedom < 1 || by_class.size() < 2) return {0, kMostShare / 2};

  std::vector<float> shares(view->width());
  for (const auto& own : by_class) {
    kernels::add_scaled(own.second.variances(), own.second.count() / freedom, shares);
  }
  const std::vector<float> total = all.variances();
  for (int k = 0; k < length(shares); ++k) {
    shares[k] = std::clamp(kSlope * (shares[k] / (total[k] + 1e-9F) - kHarmless), 0.0F, kMostShare);
  }
  shares[0] = 0;  // loudness is already relative to the peak
  return shares;
}

ViewPointer load_cepstra_view(const Record& record) {
  const CepstraSettings settings{
      .type = record.flag("lpc") ? SpeechOptions::Cepstra::lpc : SpeechOptions::Cepstra::mfcc,
      .coefficients = record.integer("coefficients", 1, kMostCoefficients),
      .deltas = record.integer("deltas", 0, 3),
      .floor = record.number("floor", 1e-12, 1),
      .mean_shares = record.floats("mean_shares"),
      .margins = record.flag("margins")};
  return std::make_shared<CepstraView>(
      settings, record.matrix("transform", Record::kAny, kernels::padded(settings.coefficients)));
}

void lpc_cepstrum(std::span<const float> autocorrelation, std::span<float> cepstrum) {
  const int order = length(autocorrelation) - 1;
  assert(order < kMostCoefficients && cepstrum.size() == autocorrelation.size());
  std::array<double, kMostCoefficients> predictor{};  // x(n) is about sum_k predictor(k) x(n - k)
  double residual = std::max<double>(autocorrelation[0], 1e-30);
  for (int i = 1; i <= order; ++i) {
    double unexplained = autocorrelation[i];
    for (int k = 1; k < i; ++k) unexplained -= predictor[k] * autocorrelation[i - k];
    const double reflection = std::clamp(unexplained / residual, -0.9999, 0.9999);
    const auto earlier = predictor;
    for (int k = 1; k < i; ++k) predictor[k] -= reflection * earlier[i - k];
    predictor[i] = reflection;
    residual *= 1 - square(reflection);
  }
  cepstrum[0] = static_cast<float>(std::log(residual));
  for (int n = 1; n <= order; ++n) {
    double total = predictor[n];
    for (int k = 1; k < n; ++k) total += predictor[n - k] * cepstrum[k] * k / n;
    cepstrum[n] = static_cast<float>(total);
  }
}

}  // namespace hymm
