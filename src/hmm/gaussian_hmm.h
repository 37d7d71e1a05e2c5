#pragma once

#include "hmm/decode.h"
#include "hmm/gaussian_mixtures.h"
#include "hmm/topology.h"

namespace hymm {

struct HmmPriors {
  GaussianPriors gaussians;
  float transitions = 1;  ///< added to the count of every possible arc
};

/// An HMM with Gaussian-mixture emissions, and its EM step. Sequences come as
/// kernels::with_squares of their frames.
struct GaussianHmm {
  struct Statistics {
    TransitionCounts transitions;
    GaussianMixtures::Statistics emissions;
    double log_likelihood = 0;

    void add(const Statistics& other);
  };

  Topology topology;
  GaussianMixtures emissions;

  static GaussianHmm load(const Record& record, int dimensions);
  Record save() const;

  Statistics zero_statistics() const;
  void accumulate(MatrixView squared, HmmOptions::Training training, Statistics& statistics) const;
  GaussianHmm reestimated(const Statistics& statistics, const HmmPriors& priors) const;
};

}  // namespace hymm
