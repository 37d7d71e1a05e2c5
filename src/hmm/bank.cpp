#include "hmm/bank.h"

#include <algorithm>
#include <bit>

#include "core/numeric.h"
#include "kernels/mixture.h"

namespace hymm {
namespace {

using BankStatistics = std::vector<GaussianHmm::Statistics>;

/// Equal parts, between the quiet ends if there is a background.
std::vector<int> first_path(const Matrix& frames, int states, bool background) {
  if (!background) return equal_path(frames.rows(), states);
  constexpr float kQuietShare = 0.3F;
  const Matrix loudness(frames.view().col_range(0, 1));
  const auto [lowest, highest] = std::ranges::minmax(loudness.values());
  const float quiet = lowest + kQuietShare * (highest - lowest);
  int begin = 0;
  int end = frames.rows();
  while (end - begin > states && loudness(begin, 0) < quiet) ++begin;
  while (end - begin > states && loudness(end - 1, 0) < quiet) --end;

  std::vector<int> path(begin, 0);
  for (const int state : equal_path(end - begin, states)) path.push_back(state + 1);
  path.resize(frames.rows(), states + 1);
  return path;
}

/// Gives the first and last state of every HMM the sum of all their statistics.
void tie_backgrounds(const GaussianMixtures& layout, BankStatistics& statistics) {
  for (int m = 0; m < layout.mixtures(); ++m) {
    const int opening = layout.column(0, m);
    const int closing = layout.column(layout.states() - 1, m);
    for (int r = 0; r < statistics.front().emissions.rows(); ++r) {
      float total = 0;
      for (const auto& own : statistics)
        total += own.emissions(r, opening) + own.emissions(r, closing);
      for (auto& own : statistics) own.emissions(r, opening) = own.emissions(r, closing) = total;
    }
  }
}

class BankTrainer {
 public:
  BankTrainer(std::span<const LabelledSequence> sequences, int classes, const BankPlan& plan,
              Job& job)
      : plan_(plan), job_(job), by_class_(classes) {
    for (const LabelledSequence& sequence : sequences) {
      by_class_[sequence.label].push_back(&sequence);
    }
    Topology topology = plan.hmm.topology == HmmOptions::Topology::ergodic
                            ? Topology::ergodic(plan.hmm.states)
                            : Topology::left_to_right(plan.hmm.states, plan.hmm.skips);
    if (plan.background) topology = topology.between_backgrounds();
    const GaussianMixtures emissions(topology.states(), sequences.front().frames.cols());
    bank_.assign(classes, {topology, emissions});
  }

  void start_from_equal_parts() {
    BankStatistics statistics = zero_statistics();
    job_.for_each(length(bank_), [&](int label) {
      const GaussianMixtures& emissions = bank_[label].emissions;
      for (const LabelledSequence* sequence : by_class_[label]) {
        const Matrix frames = at_least(sequence->frames, plan_.hmm.states);
        const Occupancy start =
            along(first_path(frames, plan_.hmm.states, plan_.background), emissions.states());
        emissions.accumulate(kernels::with_squares(frames), {}, start.weights,
                             statistics[label].emissions);
      }
    });
    bank_ = maximized(std::move(statistics));
  }

  void split(int mixtures) {
    for (GaussianHmm& hmm : bank_) hmm.emissions = hmm.emissions.split(mixtures);
  }

  /// One EM step. Returns the banks that it would have led to without each of `folds`.
  std::vector<Bank> iterate(int folds) {
    const std::vector<BankStatistics> parts = expectations(folds);
    const auto without = [&](int fold) {
      BankStatistics total = parts.back();
      for (int part = 0; part < folds; ++part) {
        for (int c = 0; part != fold && c < length(total); ++c) total[c].add(parts[part][c]);
      }
      return maximized(std::move(total));
    };
    std::vector<Bank> held_out(folds);
    for (int fold = 0; fold < folds; ++fold) held_out[fold] = without(fold);
    bank_ = without(-1);
    return held_out;
  }

  Bank take_bank() { return std::move(bank_); }

 private:
  BankStatistics zero_statistics() const {
    BankStatistics statistics;
    for (const GaussianHmm& hmm : bank_) statistics.push_back(hmm.zero_statistics());
    return statistics;
  }

  /// The statistics of each fold, and last those of all other sequences.
  std::vector<BankStatistics> expectations(int folds) const {
    std::vector<BankStatistics> parts(folds + 1, zero_statistics());
    job_.for_each(length(bank_), [&](int label) {
      const GaussianHmm& hmm = bank_[label];
      for (const LabelledSequence* sequence : by_class_[label]) {
        const int part = sequence->fold >= 0 && sequence->fold < folds ? sequence->fold : folds;
        hmm.accumulate(prepare_sequence(sequence->frames, hmm.topology.shortest_path()),
                       plan_.hmm.training, parts[part][label]);
      }
    });
    return parts;
  }

  Bank maximized(BankStatistics statistics) const {
    if (plan_.background) tie_backgrounds(bank_.front().emissions, statistics);
    Bank next = bank_;
    job_.for_each(length(next), [&](int label) {
      next[label] = bank_[label].reestimated(statistics[label], plan_.priors);
    });
    return next;
  }

  const BankPlan& plan_;
  Job& job_;
  std::vector<std::vector<const LabelledSequence*>> by_class_;
  Bank bank_;
};

}  // namespace

BankPlan sized_to(BankPlan plan, std::span<const LabelledSequence> sequences, int classes) {
  constexpr int kMostStates = 14;  // with two backgrounds they fill one vector
  constexpr int kFramesPerState = 3;
  constexpr int kFramesPerGaussian = 64;
  constexpr int kMostMixtures = 4;
  std::vector<int> lengths;
  for (const LabelledSequence& sequence : sequences) lengths.push_back(sequence.frames.rows());

  HmmOptions& hmm = plan.hmm;
  if (hmm.states == 0) {
    hmm.states = std::clamp(quantile(lengths, 0.5) / kFramesPerState, 1, kMostStates);
  }
  if (hmm.mixtures == 0) {
    const double per_state = mean(lengths) * length(lengths) / classes / hmm.states;
    const double affordable = std::clamp<double>(per_state / kFramesPerGaussian, 1, kMostMixtures);
    hmm.mixtures = static_cast<int>(std::bit_floor(static_cast<unsigned>(affordable)));
  }
  if (hmm.iterations == 0) hmm.iterations = hmm.mixtures == 1 ? 6 : 3;
  return plan;
}

TrainedBank train_bank(std::span<const LabelledSequence> sequences, int classes, int folds,
                       const BankPlan& plan, Job& job) {
  const BankPlan sized = sized_to(plan, sequences, classes);
  const int rounds = 1 + static_cast<int>(std::bit_width(sized.hmm.mixtures - 1U));
  const int steps = rounds * sized.hmm.iterations;

  BankTrainer trainer(sequences, classes, sized, job);
  trainer.start_from_equal_parts();
  TrainedBank trained;
  for (int step = 0; step < steps; ++step) {
    job.report("training HMMs", step, steps);
    if (step > 0 && step % sized.hmm.iterations == 0) {
      trainer.split(std::min(1 << (step / sized.hmm.iterations), sized.hmm.mixtures));
    }
    trained.without_fold = trainer.iterate(step + 1 == steps ? folds : 0);
  }
  trained.bank = trainer.take_bank();
  return trained;
}

Matrix prepare_sequence(const Matrix& frames, int shortest) {
  if (frames.rows() >= shortest) return kernels::with_squares(frames);
  return kernels::with_squares(at_least(frames, shortest));
}

}  // namespace hymm
