#include "hmm/general/chain.h"

#include <cmath>
#include <utility>

#include "core/numeric.h"
#include "hmm/decode.h"
#include "kernels/dense_trellis.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm::hmm {
namespace {

/// Calls `visit(first, scores)` for each block in turn.
template <class Visit>
void for_each_block(const ScoreSource& source, Visit visit) {
  for (int first = 0; first < source.steps; first += kBlockSteps) {
    Matrix scores = source.block(first, std::min(kBlockSteps, source.steps - first));
    visit(first, scores);
  }
}

/// Calls `visit` for blocks of rows from the last to the first. Each ends in the row where the one
/// before it began.
template <class Visit>
void for_each_block_backward(MutableMatrixView lattice, Visit visit) {
  int last = lattice.rows - 1;
  do {
    const int first = std::max(0, last - kBlockSteps);
    visit(lattice.row_range(first, last - first + 1));
    last = first;
  } while (last > 0);
}

Matrix padded_transitions(const Parameters& model) {
  const int states = length(model.start);
  Matrix arcs(states, kernels::padded(states));
  for (int from = 0; from < states; ++from) {
    std::copy_n(&model.transitions[from * states], states, &arcs(from, 0));
  }
  return arcs;
}

/// Any transitions at all, by the log-domain trellis that the recognizers use.
class SparseChain final : public Chain {
 public:
  explicit SparseChain(const Parameters& model)
      : topology_(std::vector<float>(model.start.begin(), model.start.end()),
                  padded_transitions(model), std::vector<float>(model.start.size(), 1)) {}

  double score(const ScoreSource& source) const override {
    return forward_score(topology_, all_scores(source));
  }

  double decode(const ScoreSource& source, std::span<int> path) const override {
    const Alignment best = viterbi(topology_, all_scores(source));
    std::ranges::copy(best.states, path.begin());
    return best.log_probability;
  }

  double smooth(const ScoreSource& source, MutableMatrixView posteriors,
                std::span<double> counts) const override {
    const kernels::Trellis trellis = topology_.trellis();
    std::fill_n(posteriors.data, posteriors.rows * posteriors.stride, 0.0F);
    const double log_probability =
        kernels::forward(trellis, all_scores(source), kernels::Paths::all, posteriors);
    bool at_end = true;
    for_each_block_backward(posteriors, [&](MutableMatrixView block) {
      // The backward pass starts from logarithms, and the last row is already posteriors.
      if (!std::exchange(at_end, false)) kernels::log_in_place(block.row(block.rows - 1));
      Matrix by_diagonal(trellis.arcs.rows, trellis.arcs.cols);
      kernels::backward(trellis, block, by_diagonal);
      for (int d = 0; d < by_diagonal.rows(); ++d) {
        const int offset = trellis.lowest_offset + d;
        for (int to = std::max(0, offset); to < trellis.states + std::min(0, offset); ++to) {
          counts[(to - offset) * trellis.states + to] += by_diagonal(d, to);
        }
      }
    });
    return log_probability;
  }

 private:
  Matrix all_scores(const ScoreSource& source) const {
    Matrix all = Matrix::uninitialized(source.steps, kernels::padded(topology_.states()));
    for_each_block(source, [&](int first, const Matrix& scores) {
      copy(scores, all.view().row_range(first, scores.rows()));
    });
    return all;
  }

  Topology topology_;
};

/// Fully connected states, which need a product per arc where the other needs an exponential.
class DenseChain final : public Chain {
 public:
  explicit DenseChain(const Parameters& model)
      : states_(length(model.start)),
        arcs_(padded_transitions(model)),
        reversed_(states_, arcs_.cols()),
        log_arcs_(arcs_) {
    copy(transpose(arcs_.view().col_range(0, states_)), reversed_.view().col_range(0, states_));
    kernels::log_in_place(log_arcs_.values());
    for (const double start : model.start) {
      log_start_.push_back(start > 0 ? std::log(start) : kernels::kImpossible);
    }
  }

  double score(const ScoreSource& source) const override { return filter(source, {}); }

  double decode(const ScoreSource& source, std::span<int> path) const override {
    const auto at = [&](int t) { return static_cast<std::size_t>(t) * states_; };
    const auto sources =
        std::make_unique_for_overwrite<std::int16_t[]>(at(source.steps) + kernels::kLanes);
    Matrix arrivals(1, arcs_.cols());
    double log_probability = 0;
    for_each_block(source, [&](int first, Matrix& scores) {
      if (first == 0) add_start(scores);
      log_probability +=
          kernels::dense_best_paths(log_arcs_, scores, arrivals.values(), &sources[at(first)]);
      if (first + scores.rows() < source.steps) return;
      const std::span<const float> ends = scores.row(scores.rows() - 1).first(states_);
      path.back() = argmax(ends);
      log_probability += ends[path.back()];
    });
    for (int t = source.steps - 2, state = path.back(); t >= 0; --t) {
      path[t] = state = sources[at(t) + state];
    }
    return log_probability;
  }

  double smooth(const ScoreSource& source, MutableMatrixView posteriors,
                std::span<double> counts) const override {
    const double log_probability = filter(source, posteriors);
    for_each_block_backward(posteriors, [&](MutableMatrixView block) {
      if (block.rows == 1) return;
      const std::span<float> last = block.row(block.rows - 1);
      kernels::scale_in_place(last, 1 / kernels::sum(last));  // undoes rounding drift
      const Matrix uses = kernels::dense_smooth(arcs_, reversed_, block);
      for (int from = 0; from < states_; ++from) {
        for (int to = 0; to < states_; ++to) {
          counts[from * states_ + to] += static_cast<double>(uses(from, to)) * arcs_(from, to);
        }
      }
    });
    return log_probability;
  }

 private:
  /// Unlike the arcs, the start may have zeros, so it joins the first scores as a logarithm.
  void add_start(Matrix& scores) const {
    kernels::add_scaled(log_start_, 1, scores.row(0).first(states_));
  }

  double filter(const ScoreSource& source, MutableMatrixView lattice) const {
    Matrix predicted(1, arcs_.cols(), 1);
    double log_probability = 0;
    for_each_block(source, [&](int first, Matrix& scores) {
      if (first == 0) add_start(scores);
      log_probability += kernels::dense_filter(arcs_, scores, predicted.values());
      if (lattice.rows > 0) copy(scores, lattice.row_range(first, scores.rows()));
    });
    return log_probability;
  }

  int states_;
  Matrix arcs_;
  Matrix reversed_;
  Matrix log_arcs_;
  std::vector<float> log_start_;
};

}  // namespace

std::unique_ptr<const Chain> make_chain(const Parameters& model) {
  if (std::ranges::min(model.transitions) >= kernels::kLeastDenseArc) {
    return std::make_unique<DenseChain>(model);
  }
  return std::make_unique<SparseChain>(model);
}

}  // namespace hymm::hmm
