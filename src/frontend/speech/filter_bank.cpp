#include "frontend/speech/filter_bank.h"

#include <cmath>
#include <numbers>

#include "core/numeric.h"

namespace hymm {
namespace {

/// HTK's mel scale.
std::vector<double> mel_edges(int bands, double lowest, double highest) {
  const auto mel = [](double hertz) { return std::log1p(hertz / 700); };
  std::vector<double> edges(bands + 2);
  for (int i = 0; i < length(edges); ++i) {
    edges[i] = 700 * std::expm1(std::lerp(mel(lowest), mel(highest), i / (bands + 1.0)));
  }
  return edges;
}

/// The bank of Slaney's Auditory Toolbox. Its top edge is 6,854 Hz: filters that would reach past
/// `highest` are left out.
std::vector<double> slaney_edges(double highest) {
  constexpr int kLinear = 13;
  constexpr int kLogarithmic = 27;
  std::vector<double> edges;
  for (int i = 0; i < kLinear + kLogarithmic + 2; ++i) {
    const double edge = i < kLinear ? (400 + 200.0 * i) / 3 : edges.back() * 1.0711703;
    if (edge > highest) break;
    edges.push_back(edge);
  }
  return edges;
}

std::vector<double> edges_of(SpeechOptions::Filters type, int bands, int rate, int fft_size) {
  if (type == SpeechOptions::Filters::slaney) return slaney_edges(rate / 2.0);
  // Resamplers and codecs roll off just below half the rate, each in its own way.
  if (type != SpeechOptions::Filters::none) return mel_edges(bands, 60, 0.465 * rate);
  std::vector<double> edges;
  for (int bin = -1; bin <= fft_size / 2 + 1; ++bin) edges.push_back(1.0 * bin * rate / fft_size);
  return edges;
}

}  // namespace

double emphasis_gain(double emphasis, double hertz, int rate) {
  return 1 + square(emphasis) - 2 * emphasis * std::cos(2 * std::numbers::pi * hertz / rate);
}

FilterBank make_filter_bank(SpeechOptions::Filters type, int bands, int rate, int fft_size,
                            double emphasis) {
  const std::vector<double> edges = edges_of(type, bands, rate, fft_size);
  FilterBank bank;
  for (int band = 0; band + 2 < length(edges); ++band) {
    const double low = edges[band];
    const double centre = edges[band + 1];
    const double high = edges[band + 2];
    kernels::Filter& filter = bank.filters.emplace_back();
    for (int bin = 0; bin <= fft_size / 2; ++bin) {
      const double hertz = 1.0 * bin * rate / fft_size;
      if (hertz <= low || hertz >= high) continue;
      if (filter.weights.empty()) filter.first_bin = bin;
      const double height =
          std::min((hertz - low) / (centre - low), (high - hertz) / (high - centre));
      filter.weights.push_back(static_cast<float>(height * emphasis_gain(emphasis, hertz, rate)));
    }
    bank.centres.push_back(static_cast<float>(centre));
  }
  return bank;
}

}  // namespace hymm
