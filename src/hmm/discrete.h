// HMMs that emit symbols (Rabiner, 1989). Every symbol passed in must be below `symbols()`.
#pragma once

#include <span>
#include <vector>

#include "core/record.h"
#include "hmm/codebook.h"
#include "hmm/decode.h"
#include "hmm/topology.h"

namespace hymm {

/// A distribution over symbols for each state.
class DiscreteEmissions {
 public:
  /// From weights, a row per state and a column per symbol. Rows are scaled to sum to one, and a
  /// row of zeros becomes uniform.
  explicit DiscreteEmissions(MatrixView weights);
  DiscreteEmissions(const Record& record, int states, int symbols);
  Record save() const;

  int states() const { return states_; }
  int symbols() const { return logs_.rows(); }
  /// A row per state.
  Matrix probabilities() const;
  /// The score matrix of hmm/decode.h.
  Matrix scores(std::span<const int> sequence) const;

 private:
  int states_;
  Matrix logs_;  // a row per symbol, padded to whole vectors: scoring only copies rows
};

struct DiscreteHmm {
  Topology topology;
  DiscreteEmissions emissions;
};

/// Imagined counts that keep what was never seen possible. With none, training is plain EM.
struct DiscretePrior {
  float transitions = 0;  ///< on every arc
  float uniform = 0;      ///< per state, spread over all symbols
  /// Per state, spread over the symbols that `confusions` finds like those it has emitted.
  float neighbours = 0;
  MatrixView confusions;  ///< as Codebook::confusions; needed only with `neighbours`
};

struct DiscreteStep {
  DiscreteHmm model;
  double log_probability = 0;  ///< of the sequences, under the model before the step
};

/// Emissions from each sequence cut into equal parts, one per state.
DiscreteHmm flat_start(Topology topology, int symbols, std::span<const Symbols> sequences,
                       const DiscretePrior& prior);
/// One step of Baum-Welch or Viterbi training. It learns nothing from impossible sequences.
DiscreteStep reestimate(const DiscreteHmm& model, std::span<const Symbols> sequences,
                        HmmOptions::Training training, const DiscretePrior& prior);

}  // namespace hymm
