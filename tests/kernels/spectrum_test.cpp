#include "kernels/spectrum.h"

#include <kiss_fftr.h>

#include "core/numeric.h"
#include "support/each_target.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

Matrix powers_by_kissfft(const Matrix& frames, const std::vector<float>& window, int size) {
  kiss_fftr_cfg plan = kiss_fftr_alloc(size, 0, nullptr, nullptr);
  Matrix powers(frames.rows(), size / 2 + 1);
  for (int t = 0; t < frames.rows(); ++t) {
    std::vector<float> padded(size);
    for (int n = 0; n < frames.cols(); ++n) {
      padded[n] = (frames(t, n) - mean(frames.row(t))) * window[n];
    }
    std::vector<kiss_fft_cpx> bins(powers.cols());
    kiss_fftr(plan, padded.data(), bins.data());
    for (int k = 0; k < powers.cols(); ++k) powers(t, k) = square(bins[k].r) + square(bins[k].i);
  }
  kiss_fftr_free(plan);
  return powers;
}

TEST(Spectrum, MatchesKissfftAtEverySize) {
  Random random(1);
  for (int size = 8; size <= 1024; size *= 2) {
    const Matrix frames = random_matrix(19, size * 3 / 4 + 1, random);
    std::vector<float> window(frames.cols());
    for (float& weight : window) weight = random.uniform();
    std::vector<kernels::Filter> each_bin;
    for (int bin = 0; bin <= size / 2; ++bin) each_bin.push_back({bin, {1}});
    const kernels::SpectrumPlan plan(window, size, each_bin);
    const Matrix expected = powers_by_kissfft(frames, window, size);
    on_each_target([&] {
      Matrix powers(expected.rows(), expected.cols());
      kernels::band_powers(plan, frames, powers);
      EXPECT_TRUE(near(powers, expected, 1e-5 * size)) << size;
    });
  }
}

}  // namespace
}  // namespace hymm::testing
