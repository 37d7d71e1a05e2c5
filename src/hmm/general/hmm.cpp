#include "hymm/hmm.h"

#include <atomic>
#include <limits>
#include <utility>

#include "core/fail.h"
#include "core/job.h"
#include "core/numeric.h"
#include "hmm/general/chain.h"
#include "hmm/general/emitter.h"
#include "hmm/general/tables.h"
#include "kernels/multiply.h"
#include "kernels/trellis.h"

namespace hymm::hmm {
namespace {

/// Sequences first ... end - 1.
struct SequenceRange {
  int first;
  int end;
};

struct Expectations {
  double log_probability = 0;
  std::vector<double> start;
  std::vector<double> transitions;
  std::vector<double> emissions;

  void add(const Expectations& other) {
    log_probability += other.log_probability;
    for (const auto table :
         {&Expectations::start, &Expectations::transitions, &Expectations::emissions}) {
      std::ranges::transform(this->*table, other.*table, (this->*table).begin(), std::plus());
    }
  }
};

/// One model applied to one set of sequences.
class Pass {
 public:
  Pass(const Parameters& model, const Sequences& data, Job& job)
      : job_(job), states_(length(model.start)), starts_(sequence_starts(data)) {
    check_parameters(model);
    chain_ = make_chain(model);
    emitter_ =
        std::visit([&](const auto& own) { return make_emitter(own, data); }, model.emissions);
  }

  int sequences() const { return length(starts_) - 1; }
  int steps() const { return starts_.back(); }
  const Emitter& emitter() const { return *emitter_; }

  /// The shares of the threads. They depend on the data alone, so that sums do too.
  std::vector<SequenceRange> parts() const {
    constexpr int kMostParts = 16;
    constexpr int kLeastWork = 1 << 16;  // steps times states
    return ranges_of({0, sequences()}, std::max(kLeastWork / states_, steps() / kMostParts));
  }

  void for_each_sequence(const std::function<void(int)>& body) const {
    const std::vector<SequenceRange> shares = parts();
    job_.for_each(length(shares), [&](int part) {
      for (int i = shares[part].first; i < shares[part].end; ++i) body(i);
    });
  }

  double score(int sequence) const { return complete(sequence, chain_->score(source(sequence))); }

  double decode(int sequence, std::span<int> all_paths) const {
    const auto path = all_paths.subspan(starts_[sequence], steps_of(sequence));
    return complete(sequence, chain_->decode(source(sequence), path));
  }

  /// The E-step. `visit(first step, posteriors, expectations)` sees each block of posteriors.
  template <class Visit>
  Expectations expect(Visit visit) const {
    const std::vector<SequenceRange> shares = parts();
    std::vector<Expectations> sums(shares.size());
    job_.for_each(length(shares), [&](int part) {
      Expectations& own = sums[part];
      own = {0, std::vector<double>(states_), std::vector<double>(square(states_)),
             std::vector<double>(emitter_->statistics_size())};
      for (const SequenceRange batch : ranges_of(shares[part], 4 * kBlockSteps)) {
        const Matrix posteriors = smooth(batch, own);
        for (int t = 0; t < posteriors.rows(); t += kBlockSteps) {
          const int count = std::min(kBlockSteps, posteriors.rows() - t);
          visit(starts_[batch.first] + t, posteriors.view().row_range(t, count), own);
        }
      }
    });
    for (int part = 1; part < length(sums); ++part) sums.front().add(sums[part]);
    return std::move(sums.front());
  }

 private:
  int steps_of(int sequence) const { return starts_[sequence + 1] - starts_[sequence]; }

  /// Runs of whole sequences, each but the last of at least `least_steps`.
  std::vector<SequenceRange> ranges_of(SequenceRange all, int least_steps) const {
    std::vector<SequenceRange> ranges;
    for (int first = all.first, end = first + 1; end <= all.end; ++end) {
      if (end < all.end && starts_[end] - starts_[first] < least_steps) continue;
      ranges.push_back({std::exchange(first, end), end});
    }
    return ranges;
  }

  ScoreSource source(int sequence) const {
    return {steps_of(sequence), [this, start = starts_[sequence]](int first, int count) {
              job_.report("steps", done_ += count, steps());
              return emitter_->scores(start + first, count);
            }};
  }

  double complete(int sequence, double log_probability) const {
    if (log_probability < kernels::kImpossible / 2) return -std::numeric_limits<double>::infinity();
    return log_probability + steps_of(sequence) * emitter_->offset();
  }

  Matrix smooth(SequenceRange batch, Expectations& sums) const {
    const int origin = starts_[batch.first];
    Matrix posteriors =
        Matrix::uninitialized(starts_[batch.end] - origin, kernels::padded(states_));
    for (int i = batch.first; i < batch.end; ++i) {
      const MutableMatrixView own = posteriors.view().row_range(starts_[i] - origin, steps_of(i));
      sums.log_probability += complete(i, chain_->smooth(source(i), own, sums.transitions));
      if (std::isinf(sums.log_probability)) {
        fail("sequence {} is impossible under the model; check its probabilities of 0", i);
      }
      for (int s = 0; s < states_; ++s) sums.start[s] += own(0, s);
    }
    return posteriors;
  }

  Job& job_;
  int states_;
  std::vector<int> starts_;
  std::unique_ptr<const Chain> chain_;
  std::unique_ptr<const Emitter> emitter_;
  mutable std::atomic<std::int64_t> done_ = 0;
};

}  // namespace

Fitted fit(Parameters initial, const Sequences& data, const FitOptions& options,
           const RunOptions& run) {
  check_parameters(initial);
  check_options(options, initial);
  sequence_starts(data);
  const std::vector<double> spread = column_spread(data).variances;
  const int states = length(initial.start);
  Job job(run);
  Fitted fitted{std::move(initial)};
  Parameters& model = fitted.parameters;
  while (length(fitted.history) < options.iterations && !fitted.converged) {
    const Pass pass(model, data, job);
    const Expectations sums = pass.expect([&](int first, MatrixView posteriors, Expectations& own) {
      pass.emitter().accumulate(first, posteriors, own.emissions);
    });
    if (options.start) reestimate_rows(sums.start, options.start_count, states, model.start);
    if (options.transitions) {
      reestimate_rows(sums.transitions, options.transition_count, states, model.transitions);
    }
    pass.emitter().reestimate(sums.emissions, options, spread, model);
    fitted.converged =
        !fitted.history.empty() && sums.log_probability - fitted.history.back() < options.tolerance;
    fitted.history.push_back(sums.log_probability);
  }
  return fitted;
}

std::vector<double> score(const Parameters& model, const Sequences& data, const RunOptions& run) {
  Job job(run);
  const Pass pass(model, data, job);
  std::vector<double> scores(pass.sequences());
  pass.for_each_sequence([&](int i) { scores[i] = pass.score(i); });
  return scores;
}

Decoded decode(const Parameters& model, const Sequences& data, const RunOptions& run) {
  Job job(run);
  const Pass pass(model, data, job);
  std::vector<double> scores(pass.sequences());
  std::vector<int> states(pass.steps());
  pass.for_each_sequence([&](int i) { scores[i] = pass.decode(i, states); });
  return {std::accumulate(scores.begin(), scores.end(), 0.0), std::move(states)};
}

Smoothed smooth(const Parameters& model, const Sequences& data, const RunOptions& run) {
  Job job(run);
  const Pass pass(model, data, job);
  Matrix all = Matrix::uninitialized(pass.steps(), length(model.start));
  const Expectations sums = pass.expect([&](int first, MatrixView posteriors, Expectations&) {
    copy(posteriors.col_range(0, all.cols()), all.view().row_range(first, posteriors.rows));
  });
  return {sums.log_probability, std::move(all)};
}

}  // namespace hymm::hmm
