#include "hmm/general/gaussian_update.h"

#include <cmath>
#include <functional>

#include "core/numeric.h"
#include "hmm/general/tables.h"
#include "kernels/gaussians.h"

namespace hymm::hmm {
namespace {

constexpr double kNoFrames = 1e-6;
constexpr double kRounding = 1e-6;  // of a sum of floats

/// Moves the origin to the mean. What cancellation leaves of a square is never trusted to be 0.
void recentre(GaussianSums& sums) {
  for (int i = 0; i < length(sums.origin); ++i) {
    const double shift = sums.firsts[i] / sums.count;
    sums.origin[i] += shift;
    sums.squares[i] =
        std::max(sums.squares[i] - shift * sums.firsts[i], kRounding * sums.squares[i]);
    for (int j = 0; !sums.pairs.empty() && j < i; ++j) {
      sums.pairs[kernels::pair_row(i, j)] -= shift * sums.firsts[j];
    }
  }
}

/// The count, squares and pairs of several Gaussians together.
GaussianSums pooled(std::span<const GaussianSums> several) {
  GaussianSums total = several.front();
  for (const GaussianSums& sums : several.subspan(1)) {
    total.count += sums.count;
    std::ranges::transform(total.squares, sums.squares, total.squares.begin(), std::plus());
    std::ranges::transform(total.pairs, sums.pairs, total.pairs.begin(), std::plus());
  }
  return total;
}

/// Columns that depend on each other would make the matrix singular, so it shrinks towards the
/// identity by as little as keeps it clearly positive definite.
void set_correlations(const GaussianSums& sums, double frames, int g, Gaussians& gaussians) {
  const std::size_t width = gaussians.dimensions;
  const double* variances = &gaussians.variances[g * width];
  double* matrix = &gaussians.correlations[g * square(width)];
  for (int digits = 5; digits >= 0; --digits) {
    const double kept = 1 - std::pow(0.1, digits);
    for (int i = 0; i < width; ++i) {
      for (int j = 0; j < i; ++j) {
        matrix[i * width + j] = matrix[j * width + i] = kept * sums.pairs[kernels::pair_row(i, j)] /
                                                        frames / std::sqrt(variances[i]) /
                                                        std::sqrt(variances[j]);
      }
    }
    if (!correlation_factor(gaussians, g).empty()) return;
  }
}

}  // namespace

void update_gaussians(std::vector<GaussianSums> sums, const FitOptions& options,
                      std::span<const double> spread, Gaussians& gaussians) {
  const std::size_t width = gaussians.dimensions;
  std::vector<double> counts;
  for (int g = 0; g < length(sums); ++g) {
    counts.push_back(sums[g].count);
    if (!options.means || sums[g].count < kNoFrames) continue;
    recentre(sums[g]);
    std::ranges::copy(sums[g].origin, &gaussians.means[g * width]);
  }
  if (options.weights) {
    reestimate_rows(counts, options.weight_count, gaussians.mixtures, gaussians.weights);
  }
  if (!options.variances) return;

  const GaussianSums all = pooled(sums);
  const double floor = std::max(options.variance_floor, 1e-20);
  GaussianSums shared;
  for (int g = 0; g < length(sums); ++g) {
    if (g % options.tied == 0) shared = pooled(std::span(sums).subspan(g, options.tied));
    if (shared.count < kNoFrames) continue;
    const double frames = shared.count + options.variance_frames;
    const std::span<double> variances(&gaussians.variances[g * width], width);
    for (int d = 0; d < width; ++d) {
      const double imagined = options.variance_frames * all.squares[d] / all.count;
      variances[d] = std::max((shared.squares[d] + imagined) / frames, floor * spread[d]);
    }
    if (options.spherical) std::ranges::fill(variances, mean(variances));
    if (!shared.pairs.empty()) set_correlations(shared, frames, g, gaussians);
  }
}

}  // namespace hymm::hmm
