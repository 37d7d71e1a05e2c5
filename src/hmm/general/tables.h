// Checks and small sums on the plain arrays of hymm/hmm.h.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "hymm/hmm.h"

namespace hymm::hmm {

inline constexpr int kMostSteps = 1'000'000'000;    ///< of all the sequences of one call
inline constexpr int kMostEmissions = 100'000'000;  ///< states times symbols

/// Throws OptionError unless `count` is from 1 to `most`.
void check_count(std::string_view name, int count, int most);
void check_parameters(const Parameters& model);
void check_options(const FitOptions& options, const Parameters& model);

/// The first step of each sequence, and then the number of steps. Throws if they do not add up.
std::vector<int> sequence_starts(const Sequences& data);

struct Spread {
  std::vector<double> means;
  std::vector<double> variances;  ///< a constant column counts as 1
};

/// Of each column of the data. Throws if a value is not finite.
Spread column_spread(const Sequences& data);

/// The lower triangular L for which L L' is one Gaussian's correlation matrix; or nothing, if that
/// is not positive definite.
std::vector<double> correlation_factor(const Gaussians& gaussians, int gaussian);

/// The M-step for rows of `width` probabilities. Zeros stay, the rest get `added` to their counts,
/// and a row without any counts stays as it is.
void reestimate_rows(std::span<const double> counts, double added, int width,
                     std::span<double> probabilities);

}  // namespace hymm::hmm
