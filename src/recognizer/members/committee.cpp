#include "recognizer/members/committee.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"

namespace hymm {
namespace {

constexpr int kMostNetworks = 4;

/// Into [0, 1], like posterior probabilities. Scores are per step, hence the factor.
void normalize_hmm_scores(std::span<float> scores) {
  constexpr float kSharpness = 3;
  kernels::scale_in_place(scores, kSharpness);
  kernels::softmax_in_place(scores);
}

/// Into [0, 1]. Least-squares outputs overshoot at both ends; scaling keeps the order at the top.
void normalize_outputs(std::span<float> outputs) {
  const float top = std::max(1.0F, kernels::maximum(outputs));
  for (float& output : outputs) output = std::max(0.0F, output / top);
}

}  // namespace

std::vector<float> network_inputs(const DiscreteBank& hmms, const Symbols& sequence,
                                  bool per_state) {
  if (!per_state) return hmms.scores(sequence);
  Matrix by_state = Matrix::uninitialized(hmms.classes(), hmms.states());
  std::vector<float> inputs = hmms.scores(sequence, by_state);
  inputs.insert(inputs.end(), by_state.values().begin(), by_state.values().end());
  return inputs;
}

Committee::Committee(DiscreteStage stage, Seats seats)
    : stage_(std::move(stage)), seats_(std::move(seats)) {}

Committee::Committee(const Record& record, int classes)
    : stage_(DiscreteStage::load(record.child("stage"), classes)),
      seats_{.hmm = record.flag("hmm_seat"), .per_state = record.flag("per_state")} {
  const std::vector<Record>& networks = record.children("networks");
  check_loaded(length(networks) <= kMostNetworks, "a few networks");
  if (!networks.empty()) {
    const int inputs = classes * (seats_.per_state ? 1 + stage_.hmms.states() : 1);
    seats_.standardizer.emplace(record.child("standardizer"), inputs);
    for (const Record& network : networks) {
      seats_.networks.push_back(load_classifier(network, inputs, classes));
    }
  }
  seats_.ranks.first = record.integer("first_rank", 1, seats_.count());
  seats_.ranks.last = record.integer("last_rank", seats_.ranks.first, seats_.count());
}

Record Committee::save() const {
  std::vector<Record> networks;
  networks.reserve(seats_.networks.size());
  for (const ClassifierPointer& network : seats_.networks) networks.push_back(network->save());
  Record record("committee");
  record.set("stage", stage_.save()).set("networks", std::move(networks));
  record.set("hmm_seat", seats_.hmm).set("per_state", seats_.per_state);
  record.set("first_rank", seats_.ranks.first).set("last_rank", seats_.ranks.last);
  if (seats_.standardizer) record.set("standardizer", seats_.standardizer->save());
  return record;
}

Committee::Hearing Committee::hear(const Pattern& pattern) const {
  const int classes = stage_.hmms.classes();
  const Codebook::Encoding encoding = stage_.quantizer.read(pattern).encoding;
  const std::vector<float> inputs = network_inputs(stage_.hmms, encoding.symbols, seats_.per_state);
  Hearing hearing{.hmm_scores = {inputs.begin(), inputs.begin() + classes},
                  .distortion = encoding.distortion,
                  .outputs = Matrix(seats_.count(), classes)};
  int seat = 0;
  if (seats_.hmm) {
    std::ranges::copy(hearing.hmm_scores, hearing.outputs.data());
    normalize_hmm_scores(hearing.outputs.row(seat++));
  }
  if (seats_.standardizer) {
    Matrix standardized(as_row(inputs));
    seats_.standardizer->apply(standardized);
    for (const ClassifierPointer& network : seats_.networks) {
      copy(network->outputs(standardized), hearing.outputs.view().row_range(seat, 1));
      normalize_outputs(hearing.outputs.row(seat++));
    }
  }
  hearing.decisions = combine(hearing.outputs, seats_.ranks);
  kernels::scale_in_place(hearing.decisions, 1.0F / (seats_.ranks.last - seats_.ranks.first + 1));
  return hearing;
}

std::vector<float> Committee::score(const Pattern& pattern, std::span<const int> candidates) const {
  const Hearing hearing = hear(pattern);
  return absolute_scores(hearing.decisions, hearing.hmm_scores, hearing.distortion, candidates);
}

}  // namespace hymm
