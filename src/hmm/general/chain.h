// The hidden half of a public HMM: sums and searches over its paths.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "hymm/hmm.h"

namespace hymm::hmm {

/// Long sequences are worked on in blocks that stay in the cache. Sums over a block are floats,
/// and sums of blocks are doubles.
inline constexpr int kBlockSteps = 256;

/// One sequence's log-likelihoods, made as they are needed.
struct ScoreSource {
  int steps;
  /// At most kBlockSteps rows, and a column per state, padded to whole vectors.
  std::function<Matrix(int first, int count)> block;
};

/// Every method returns a log-probability, which is about kImpossible if no path fits.
class Chain {
 public:
  virtual ~Chain() = default;

  virtual double score(const ScoreSource& source) const = 0;
  virtual double decode(const ScoreSource& source, std::span<int> path) const = 0;
  /// Fills `posteriors`, padding too. Adds the expected transitions to `counts`, from by to.
  virtual double smooth(const ScoreSource& source, MutableMatrixView posteriors,
                        std::span<double> counts) const = 0;
};

std::unique_ptr<const Chain> make_chain(const Parameters& model);

}  // namespace hymm::hmm
