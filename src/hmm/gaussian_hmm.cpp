#include "hmm/gaussian_hmm.h"

#include "kernels/elementwise.h"

namespace hymm {

void GaussianHmm::Statistics::add(const Statistics& other) {
  transitions.add(other.transitions);
  kernels::add_scaled(other.emissions.values(), 1, emissions.values());
  log_likelihood += other.log_likelihood;
}

GaussianHmm GaussianHmm::load(const Record& record, int dimensions) {
  Topology topology(record.child("topology"));
  GaussianMixtures emissions(record.child("emissions"), topology.states(), dimensions);
  return {std::move(topology), std::move(emissions)};
}

Record GaussianHmm::save() const {
  Record record;
  record.set("topology", topology.save()).set("emissions", emissions.save());
  return record;
}

GaussianHmm::Statistics GaussianHmm::zero_statistics() const {
  return {topology.zero_counts(), emissions.zero_statistics()};
}

void GaussianHmm::accumulate(MatrixView squared, HmmOptions::Training training,
                             Statistics& statistics) const {
  GaussianMixtures::Evaluation evaluation = emissions.evaluate(squared);
  const Occupancy occupancy = expect(topology, evaluation.states, training, statistics.transitions);
  statistics.log_likelihood += occupancy.log_probability;
  emissions.accumulate(squared, std::move(evaluation), occupancy.weights, statistics.emissions);
}

GaussianHmm GaussianHmm::reestimated(const Statistics& statistics, const HmmPriors& priors) const {
  return {topology.reestimated(statistics.transitions, priors.transitions),
          emissions.reestimated(statistics.emissions, priors.gaussians)};
}

}  // namespace hymm
