// The M-step of Gaussians, in double precision and in the units of the data.
#pragma once

#include <span>
#include <vector>

#include "hymm/hmm.h"

namespace hymm::hmm {

/// Sums over the frames, weighted by one Gaussian's share of each, of their differences d from a
/// point near its mean.
struct GaussianSums {
  double count = 0;
  std::vector<double> origin;
  std::vector<double> firsts;   ///< of d
  std::vector<double> squares;  ///< of d^2
  std::vector<double> pairs;    ///< of d_i d_j, by kernels::pair_row; empty without correlations
};

/// `spread` has the variance of each column of the data. A Gaussian that saw no frame stays.
void update_gaussians(std::vector<GaussianSums> sums, const FitOptions& options,
                      std::span<const double> spread, Gaussians& gaussians);

}  // namespace hymm::hmm
