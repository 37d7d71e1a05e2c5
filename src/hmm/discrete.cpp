#include "hmm/discrete.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

/// `counts` has a row per symbol, so that a step adds whole vectors.
void count_symbols(const Symbols& sequence, const Matrix& occupancy, Matrix& counts) {
  for (int t = 0; t < length(sequence); ++t) {
    kernels::add_scaled(occupancy.row(t), 1, counts.row(sequence[t]));
  }
}

DiscreteEmissions emissions_from_counts(const Matrix& counts, int states,
                                        const DiscretePrior& prior) {
  Matrix weights = transpose(counts.view().col_range(0, states));
  if (prior.neighbours > 0) {
    const Matrix blurred = kernels::product(weights, prior.confusions);
    for (int s = 0; s < states; ++s) {
      const float seen = kernels::sum(weights.row(s));
      kernels::add_scaled(blurred.row(s), prior.neighbours / std::max(seen, 1e-3F), weights.row(s));
    }
  }
  kernels::scale_in_place(weights.values(), 1, prior.uniform / weights.cols());
  return DiscreteEmissions(weights);
}

}  // namespace

DiscreteEmissions::DiscreteEmissions(MatrixView weights)
    : states_(weights.rows), logs_(weights.cols, kernels::padded(states_)) {
  for (int s = 0; s < states_; ++s) {
    const float total = kernels::sum(weights.row(s));
    for (int k = 0; k < symbols(); ++k) {
      const float probability = total > 0 ? weights(s, k) / total : 1.0F / symbols();
      logs_(k, s) = probability > 0 ? std::log(probability) : kernels::kImpossible;
    }
  }
}

DiscreteEmissions::DiscreteEmissions(const Record& record, int states, int symbols)
    : states_(states) {
  const Matrix& logs = record.matrix("log_probabilities", symbols, states);
  check_loaded(kernels::maximum(logs.values()) <= 1e-3F, "probabilities of at most one");
  logs_ = Matrix(symbols, kernels::padded(states));
  copy(logs, logs_.view().col_range(0, states));
}

Record DiscreteEmissions::save() const {
  return Record("discrete").set("log_probabilities", Matrix(logs_.view().col_range(0, states_)));
}

Matrix DiscreteEmissions::probabilities() const {
  Matrix result = transpose(logs_.view().col_range(0, states_));
  kernels::exp_in_place(result.values());
  return result;
}

Matrix DiscreteEmissions::scores(std::span<const int> sequence) const {
  return select_rows(logs_, sequence);
}

DiscreteHmm flat_start(Topology topology, int symbols, std::span<const Symbols> sequences,
                       const DiscretePrior& prior) {
  const int states = topology.states();
  Matrix counts(symbols, kernels::padded(states));
  for (const Symbols& sequence : sequences) {
    count_symbols(sequence, equal_parts(length(sequence), states).weights, counts);
  }
  return {std::move(topology), emissions_from_counts(counts, states, prior)};
}

DiscreteStep reestimate(const DiscreteHmm& model, std::span<const Symbols> sequences,
                        HmmOptions::Training training, const DiscretePrior& prior) {
  const int states = model.topology.states();
  TransitionCounts transitions = model.topology.zero_counts();
  Matrix counts(model.emissions.symbols(), kernels::padded(states));
  double log_probability = 0;
  for (const Symbols& sequence : sequences) {
    TransitionCounts own = model.topology.zero_counts();
    const Occupancy occupancy =
        expect(model.topology, model.emissions.scores(sequence), training, own);
    log_probability += occupancy.log_probability;
    if (occupancy.log_probability < kernels::kImpossible / 2) continue;
    transitions.add(own);
    count_symbols(sequence, occupancy.weights, counts);
  }
  return {{model.topology.reestimated(transitions, prior.transitions),
           emissions_from_counts(counts, states, prior)},
          log_probability};
}

}  // namespace hymm
