// The visible half of a public HMM: how well its states explain some data, and its M-step.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "hymm/hmm.h"

namespace hymm::hmm {

/// Steps are counted through all the sequences. It refers to the data, and must not outlive it.
class Emitter {
 public:
  virtual ~Emitter() = default;

  /// Log-likelihoods less `offset()`: a row per step, a column per state, padded to whole vectors.
  virtual Matrix scores(int first, int count) const = 0;
  virtual double offset() const { return 0; }

  virtual std::size_t statistics_size() const = 0;
  virtual void accumulate(int first, MatrixView posteriors, std::span<double> statistics) const = 0;
  /// `model` is the one that this was made from. `spread` has the variance of each data column.
  virtual void reestimate(std::span<const double> statistics, const FitOptions& options,
                          std::span<const double> spread, Parameters& model) const = 0;
};

std::unique_ptr<const Emitter> make_emitter(const Gaussians& gaussians, const Sequences& data);
std::unique_ptr<const Emitter> make_emitter(const Categories& categories, const Sequences& data);

}  // namespace hymm::hmm
