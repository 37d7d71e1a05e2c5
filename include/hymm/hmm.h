// Hidden Markov models on their own, for data of any offset and scale. Parameters are plain
// row-major arrays. Every function checks them, and throws Error if they do not fit together.
#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "hymm/matrix.h"
#include "hymm/run.h"

namespace hymm::hmm {

/// Each state emits from a mixture of Gaussians.
struct Gaussians {
  int mixtures = 1;
  int dimensions = 0;
  std::vector<double> weights;    ///< states by mixtures
  std::vector<double> means;      ///< states by mixtures by dimensions
  std::vector<double> variances;  ///< the same
  /// Empty for diagonal covariances; else a matrix, dimensions by dimensions, for each Gaussian.
  std::vector<double> correlations;
};

/// Each state emits one of the symbols 0 ... symbols - 1.
struct Categories {
  int symbols = 0;
  std::vector<double> probabilities;  ///< states by symbols
};

/// A sequence may end in any state.
struct Parameters {
  std::vector<double> start;        ///< the probability of each state at the first step
  std::vector<double> transitions;  ///< from by to
  std::variant<Gaussians, Categories> emissions;
};

/// Sequences laid end to end, which something else owns.
struct Sequences {
  /// Frames for Gaussians, and ints for Categories.
  std::variant<std::span<const double>, std::span<const float>, std::span<const int>> values;
  int width = 1;                 ///< values per step
  std::span<const int> lengths;  ///< steps of each sequence; empty when there is just one
};

/// Means from k-means, the variance of the whole data, and even transitions.
Parameters initial_gaussians(const Sequences& data, int states, int mixtures, std::uint64_t seed);
/// Random probabilities.
Parameters initial_categories(int states, int symbols, std::uint64_t seed);

struct FitOptions {
  int iterations = 10;
  double tolerance = 1e-2;  ///< stop when the log-likelihood gains less

  // What is learnt; the rest stays as it is.
  bool start = true;
  bool transitions = true;
  bool weights = true;  ///< of mixtures, or of symbols
  bool means = true;
  bool variances = true;   ///< and correlations, if the model has any
  bool spherical = false;  ///< one variance for all the dimensions of a Gaussian
  int tied = 1;            ///< how many Gaussians in a row share their variances and correlations

  // Added to the count of all that is possible.
  double start_count = 0;
  double transition_count = 0;
  double weight_count = 0;
  /// Imagined frames of each Gaussian that have the average variance of all.
  double variance_frames = 1e-2;
  /// The least variance, as a share of that of the whole data.
  double variance_floor = 1e-12;
};

struct Fitted {
  Parameters parameters;
  std::vector<double> history;  ///< the log-likelihood before each iteration
  bool converged = false;       ///< false when the iterations ran out first
};

/// Baum-Welch. A probability of 0 stays 0, and any other stays at least 1e-10, so that what was
/// never seen is still possible.
Fitted fit(Parameters initial, const Sequences& data, const FitOptions& options = {},
           const RunOptions& run = {});

/// ln P of each sequence over all paths; minus infinity for an impossible one.
std::vector<double> score(const Parameters& model, const Sequences& data,
                          const RunOptions& run = {});

struct Decoded {
  double log_probability = 0;  ///< of all the sequences with their best paths
  std::vector<int> states;     ///< one per step
};

/// Viterbi's best paths.
Decoded decode(const Parameters& model, const Sequences& data, const RunOptions& run = {});

struct Smoothed {
  double log_probability = 0;  ///< of all the sequences
  Matrix posteriors;           ///< steps by states
};

/// The probability of each state at each step, given the whole of its sequence.
Smoothed smooth(const Parameters& model, const Sequences& data, const RunOptions& run = {});

struct Sampled {
  std::vector<int> states;
  std::vector<double> values;  ///< a frame or a symbol per step
};

Sampled sample(const Parameters& model, int steps, std::uint64_t seed);

}  // namespace hymm::hmm
