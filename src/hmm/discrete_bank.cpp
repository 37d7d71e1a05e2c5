#include "hmm/discrete_bank.h"

#include <optional>

#include "core/numeric.h"
#include "kernels/elementwise.h"

namespace hymm {
namespace {

constexpr int kDiscreteIterations = 12;
constexpr double kLeastDiscreteGain = 0.002;  // nats a step

/// The sequence, with steps repeated evenly if it is too short for any path.
Symbols fitted_to(const Topology& topology, const Symbols& sequence) {
  Symbols result(std::max(length(sequence), topology.shortest_path()));
  if (result.size() == sequence.size()) return sequence;
  for (std::size_t t = 0; t < result.size(); ++t) {
    result[t] = sequence[t * sequence.size() / result.size()];
  }
  return result;
}

DiscreteHmm train_discrete(std::vector<Symbols> sequences, int symbols, const HmmOptions& options,
                           const DiscretePrior& prior) {
  const Topology topology = options.topology == HmmOptions::Topology::ergodic
                                ? Topology::ergodic(options.states)
                                : Topology::left_to_right(options.states, options.skips);
  double steps = 0;
  for (Symbols& sequence : sequences) {
    sequence = fitted_to(topology, sequence);
    steps += length(sequence);
  }
  DiscreteHmm model = flat_start(topology, symbols, sequences, prior);
  const bool until_settled = options.iterations == 0;
  double before = kernels::kImpossible;
  for (int i = 0; i < (until_settled ? kDiscreteIterations : options.iterations); ++i) {
    DiscreteStep step = reestimate(model, sequences, options.training, prior);
    model = std::move(step.model);
    if (until_settled && step.log_probability - before < kLeastDiscreteGain * steps) break;
    before = step.log_probability;
  }
  return model;
}

std::vector<float> symbol_log_frequencies(std::span<const std::vector<Symbols>> classes,
                                          int symbols) {
  std::vector<double> counts(symbols, 1);
  for (const auto& sequences : classes) {
    for (const Symbols& sequence : sequences) {
      for (const int symbol : sequence) ++counts[symbol];
    }
  }
  const double total = mean(counts) * symbols;
  std::vector<float> logs(symbols);
  for (int k = 0; k < symbols; ++k) logs[k] = static_cast<float>(std::log(counts[k] / total));
  return logs;
}

}  // namespace

DiscreteBank::DiscreteBank(std::span<const std::vector<Symbols>> sequences,
                           const Codebook& codebook, const HmmOptions& options, Job& job)
    : background_(symbol_log_frequencies(sequences, codebook.size())), scoring_(options.scoring) {
  const Matrix confusions = codebook.confusions();
  const DiscretePrior prior{
      .transitions = 1, .uniform = 2, .neighbours = 10, .confusions = confusions};
  std::vector<std::optional<DiscreteHmm>> trained(sequences.size());
  job.for_each("discrete HMMs", length(sequences), [&](int c) {
    trained[c] = train_discrete(sequences[c], codebook.size(), options, prior);
  });
  for (auto& model : trained) models_.push_back(std::move(*model));
}

DiscreteBank::DiscreteBank(const Record& record, int classes, int symbols)
    : background_(record.floats("background", symbols)),
      scoring_(record.flag("forward") ? HmmOptions::Scoring::forward
                                      : HmmOptions::Scoring::viterbi) {
  check_loaded(length(record.children("models")) == classes, "an HMM for each class");
  for (const Record& model : record.children("models")) {
    Topology topology(model.child("topology"));
    DiscreteEmissions emissions(model.child("emissions"), topology.states(), symbols);
    models_.push_back({std::move(topology), std::move(emissions)});
    check_loaded(models_.back().topology.states() == states(), "HMMs of one size");
  }
}

Record DiscreteBank::save() const {
  std::vector<Record> models;
  for (const DiscreteHmm& model : models_) {
    models.push_back(
        Record().set("topology", model.topology.save()).set("emissions", model.emissions.save()));
  }
  return Record("discrete-hmms")
      .set("models", std::move(models))
      .set("background", background_)
      .set("forward", scoring_ == HmmOptions::Scoring::forward);
}

double DiscreteBank::background_score(const Symbols& sequence) const {
  double total = 0;
  for (const int symbol : sequence) total += background_[symbol];
  return total;
}

std::vector<float> DiscreteBank::scores(const Symbols& sequence) const {
  const Symbols steps = fitted_to(models_.front().topology, sequence);
  const double background = background_score(steps);
  std::vector<float> result;
  for (const DiscreteHmm& model : models_) {
    const double score = path_score(model.topology, model.emissions.scores(steps), scoring_);
    result.push_back(static_cast<float>((score - background) / length(steps)));
  }
  return result;
}

std::vector<float> DiscreteBank::scores(const Symbols& sequence, MutableMatrixView by_state) const {
  const Symbols steps = fitted_to(models_.front().topology, sequence);
  const double background = background_score(steps);
  const float per_step = 1.0F / length(steps);
  std::vector<float> result;
  for (int c = 0; c < classes(); ++c) {
    const Matrix emitted = models_[c].emissions.scores(steps);
    const Alignment path = viterbi(models_[c].topology, emitted);
    std::ranges::fill(by_state.row(c), 0.0F);
    for (int t = 0; t < length(steps); ++t) {
      by_state(c, path.states[t]) +=
          per_step * (emitted(t, path.states[t]) - background_[steps[t]]);
    }
    const double score = scoring_ == HmmOptions::Scoring::viterbi
                             ? path.log_probability
                             : forward_score(models_[c].topology, emitted);
    result.push_back(static_cast<float>((score - background) / length(steps)));
  }
  return result;
}

std::vector<int> DiscreteBank::align(const Symbols& sequence, int label) const {
  const DiscreteHmm& model = models_[label];
  const auto path =
      viterbi(model.topology, model.emissions.scores(fitted_to(model.topology, sequence))).states;
  std::vector<int> states(sequence.size());
  for (std::size_t t = 0; t < states.size(); ++t) states[t] = path[t * path.size() / states.size()];
  return states;
}

}  // namespace hymm
