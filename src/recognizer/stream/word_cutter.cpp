#include "recognizer/stream/word_cutter.h"

#include <algorithm>

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/mixture.h"
#include "recognizer/members/network_member.h"

namespace hymm {
namespace {

/// Gaussians take overlapping frames for independent, so their log-likelihoods are this much too
/// sure. Scaled, they share the network's costs and thresholds.
constexpr float kGaussianScale = 0.2F;

template <class Kind>
const Kind* first_member(const Model& model) {
  for (const Model::NamedMember& named : model.members) {
    if (const auto* member = dynamic_cast<const Kind*>(named.member.get())) return member;
  }
  return nullptr;
}

Matrix gaussian_state_scores(const HmmMember& hmms, const Pattern& pattern) {
  const Matrix squared = kernels::with_squares(hmms.frames_of(pattern));
  const int states = hmms.states();
  Matrix scores = Matrix::uninitialized(squared.rows(), length(hmms.bank()) * states + 1);
  for (int word = 0; word < length(hmms.bank()); ++word) {
    const Matrix own = hmms.bank()[word].emissions.evaluate(squared).states;
    copy(own.view().col_range(1, states), scores.view().col_range(word * states, states));
    if (word == 0) copy(own.view().col_range(0, 1), scores.view().col_range(scores.cols() - 1, 1));
  }
  kernels::scale_in_place(scores.values(), kGaussianScale);
  return scores;
}

}  // namespace

std::optional<WordCutter> WordCutter::of(const Model& model) {
  constexpr float kWordCost = 8;
  const auto* network = first_member<NetworkMember>(model);
  if (network != nullptr && network->layout().background && WordLoop::suits(network->topology())) {
    const std::vector<const Topology*> words(network->layout().classes, &network->topology());
    return WordCutter(
        WordLoop(words, kWordCost),
        [network](const Pattern& pattern) { return network->log_posteriors(pattern); },
        network->stride());
  }
  const auto* hmms = first_member<HmmMember>(model);
  if (hmms == nullptr || !hmms->has_background()) return std::nullopt;
  std::vector<const Topology*> words;
  for (const GaussianHmm& hmm : hmms->bank()) {
    if (!WordLoop::suits(hmm.topology)) return std::nullopt;
    words.push_back(&hmm.topology);
  }
  return WordCutter(
      WordLoop(words, kWordCost),
      [hmms](const Pattern& pattern) { return gaussian_state_scores(*hmms, pattern); }, 1);
}

std::vector<WordCutter::Cut> WordCutter::cut(MatrixView powers, int click,
                                             WordLoop::Ending ending) const {
  Pattern pattern{Matrix(powers)};
  kernels::scale_in_place(pattern.values.values(), 1 / peak_level(powers, click));
  const Matrix scores = scorer_(pattern);
  // Too few frames for any word are repeated to make up the shortest.
  if (scores.rows() > divide_up(powers.rows, stride_)) return {};
  const WordLoop::Path path = loop_.decode(scores, ending);

  std::vector<Cut> cuts(path.passages.size());
  float shortfall = 0;  // of the path from step t on, against the best state at each step
  for (int i = length(cuts) - 1, t = scores.rows(); i >= 0; --i) {
    const WordLoop::Passage& passage = path.passages[i];
    while (t > passage.end) {
      --t;
      shortfall +=
          scores(t, path.states[t]) - kernels::maximum(scores.row(t).first(loop_.states()));
    }
    cuts[i] = {{passage.begin * stride_, std::min(passage.end * stride_, powers.rows)},
               shortfall / static_cast<float>(std::max(1, scores.rows() - t))};
  }
  return cuts;
}

}  // namespace hymm
