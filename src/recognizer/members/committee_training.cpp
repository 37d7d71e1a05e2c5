#include <fmt/core.h>

#include <set>

#include "core/numeric.h"
#include "hymm/error.h"
#include "learners/gmdh.h"
#include "learners/mlp.h"
#include "learners/net_per_class.h"
#include "learners/rbf.h"
#include "recognizer/members/committee.h"

namespace hymm {
namespace {

using Seat = CommitteeOptions::Member;

/// Every HMM scores each of the networks' examples, so their number is bounded.
int network_examples_per_class(int classes) { return std::max(6, 8'000 / classes); }

bool reads_states(CommitteeOptions::Inputs inputs, const DiscreteBank& hmms) {
  constexpr int kUsualLimit = 2'048;
  constexpr int kLimit = 20'000;
  const int states = hmms.classes() * hmms.states();
  if (inputs == CommitteeOptions::Inputs::per_state && states > kLimit) {
    throw OptionError(fmt::format(
        "the HMMs have {} states in all, and the networks read at most {}; set network-inputs to "
        "per-model",
        states, kLimit));
  }
  return inputs == CommitteeOptions::Inputs::per_state ||
         (inputs == CommitteeOptions::Inputs::automatic && states <= kUsualLimit);
}

/// Each class's examples are dealt round the folds. A class of one cannot be held out.
std::vector<int> deal_folds(const TrainingSet& set, int folds, Random random) {
  std::vector<int> result(set.size(), TrainingSet::kNoFold);
  int next = 0;
  for (const std::vector<int>& examples : sample_by_class(set, set.size(), random)) {
    if (length(examples) < 2) continue;
    for (const int i : examples) result[i] = next++ % folds;
  }
  return result;
}

/// The HMMs that score each example for the networks.
struct Scorers {
  const DiscreteBank& of(int example) const {
    const int fold = folds.empty() ? TrainingSet::kNoFold : folds[example];
    return fold == TrainingSet::kNoFold ? final_hmms : without_fold[fold];
  }

  DiscreteBank final_hmms;
  std::vector<int> folds;
  std::vector<DiscreteBank> without_fold;
};

Scorers train_scorers(const TrainingSet& set, const QuantizedSet& quantized,
                      const CommitteeOptions& options, Random random, Job& job) {
  if (options.training == CommitteeOptions::Training::corrective) {
    return {quantized.train_hmms(set_aside(set.labels, 1 - options.hmm_share, random).kept, job)};
  }
  Scorers scorers{quantized.train_hmms(indices(set.size()), job)};
  if (options.training == CommitteeOptions::Training::standard) return scorers;
  scorers.folds = deal_folds(set, options.folds, random);
  for (int fold = 0; fold <= std::ranges::max(scorers.folds); ++fold) {
    std::vector<int> others = indices(set.size());
    std::erase_if(others, [&](int i) { return scorers.folds[i] == fold; });
    scorers.without_fold.push_back(quantized.train_hmms(others, job));
  }
  return scorers;
}

LabelledRows score_examples(const TrainingSet& set, const QuantizedSet& quantized,
                            const Scorers& scorers, bool per_state, Random random, Job& job) {
  std::vector<int> examples;
  std::vector<int> labels;
  for (const auto& own : sample_by_class(set, network_examples_per_class(set.classes), random)) {
    examples.insert(examples.end(), own.begin(), own.end());
    labels.resize(examples.size(), set.labels[own.front()]);
  }
  std::vector<Matrix> rows(examples.size());
  job.for_each("HMM scores", length(examples), [&](int r) {
    const int i = examples[r];
    rows[r] = Matrix(as_row(network_inputs(scorers.of(i), quantized.symbols(i), per_state)));
  });
  return LabelledRows::balanced(stack_rows(rows), std::move(labels), set.classes);
}

/// Classes count alike. By a large class's own spread, a small one would lie so far out that it
/// saturates every unit.
ColumnMoments balanced_moments(const LabelledRows& examples) {
  std::vector<int> sizes(examples.classes);
  for (const int label : examples.labels) ++sizes[label];
  const int largest = std::ranges::max(sizes);
  ColumnMoments moments;
  for (int r = 0; r < examples.size(); ++r) {
    for (int copy = largest / sizes[examples.labels[r]]; copy > 0; --copy) {
      moments.add(examples.inputs.view().row_range(r, 1));
    }
  }
  return moments;
}

ClassifierPointer train_network(Seat seat, const LabelledRows& examples,
                                const CommitteeOptions& options, Random random, Job& job) {
  if (seat == Seat::rbf) {
    return std::make_shared<RbfNetwork>(examples, options.basis_functions, random, job);
  }
  MlpOptions mlp{.hidden_units = std::min(options.hidden_units, 2 * examples.size()),
                 .epochs = options.epochs,
                 .validation_share = options.validation_share,
                 .active_selection = options.active_selection};
  if (seat == Seat::mlp) return std::make_shared<Mlp>(examples, mlp, random, job);

  mlp.hidden_units = std::max(4, mlp.hidden_units / examples.classes);  // the nets share them
  const auto train_one = [&](const LabelledRows& own, Random own_random) -> ClassifierPointer {
    if (seat == Seat::gmdh) return std::make_shared<Gmdh>(own, own_random, job);
    return std::make_shared<Mlp>(own, mlp, own_random, job);
  };
  return std::make_shared<NetPerClass>(examples, train_one, random, job);
}

}  // namespace

std::shared_ptr<const Committee> train_committee(const TrainingSet& set,
                                                 const DiscreteStageOptions& stage,
                                                 const CommitteeOptions& options, Random random,
                                                 Job& job) {
  std::set<Seat> networks(options.members.begin(), options.members.end());
  const RankRange ranks = ranks_of(options, length(networks));
  Committee::Seats seats{.hmm = networks.erase(Seat::hmm) > 0, .ranks = ranks};
  const QuantizedSet quantized(set, stage, random.fork(0), job);
  if (networks.empty()) {  // nobody is there to correct the HMMs, so they get every example
    return std::make_shared<Committee>(quantized.train_stage(job), seats);
  }

  Scorers scorers = train_scorers(set, quantized, options, random.fork(1), job);
  seats.per_state = reads_states(options.inputs, scorers.final_hmms);
  LabelledRows examples =
      score_examples(set, quantized, scorers, seats.per_state, random.fork(2), job);
  seats.standardizer.emplace(balanced_moments(examples)).apply(examples.inputs);
  for (const Seat seat : networks) {
    const Random own = random.fork(3).fork(static_cast<int>(seat));
    seats.networks.push_back(train_network(seat, examples, options, own, job));
  }
  return std::make_shared<Committee>(
      DiscreteStage{quantized.quantizer(), std::move(scorers.final_hmms)}, std::move(seats));
}

}  // namespace hymm
