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

/// The mean number of steps that a left-to-right path spends between the backgrounds. The last
/// state counts as the others do on average: examples that end in it never show it being left.
float expected_steps(const Topology& word) {
  const Matrix transitions = word.transition_probabilities();
  const int states = word.states() - 2;
  std::vector<float> arrivals(word.states());
  arrivals.front() = 1;
  float steps = 0;
  for (int s = 0; s < states; ++s) {
    const float stay = arrivals[s] / std::max(1 - transitions(s, s), 1e-3F);
    kernels::add_scaled(transitions.row(s), stay, arrivals);
    if (s > 0) steps += stay;
  }
  return steps * static_cast<float>(states) / static_cast<float>(states - 1);
}

/// A longer word gathers more chance evidence for being two, so the cost grows with the length.
constexpr float kWordCostPerFrame = 0.12F;

float loudest_background(const std::vector<float>& levels) {
  constexpr double kUnderPeak = 25;
  constexpr double kOverQuiet = 6;
  return std::max(kernels::maximum(levels) * power_ratio(-kUnderPeak),
                  quantile(levels, 0.1) * power_ratio(kOverQuiet));
}

}  // namespace

std::optional<WordCutter> WordCutter::of(const Model& model) {
  const auto* hmms = first_member<HmmMember>(model);
  if (hmms == nullptr || !hmms->has_background()) return std::nullopt;
  std::vector<const Topology*> words;
  std::vector<float> frames;
  for (const GaussianHmm& hmm : hmms->bank()) {
    if (!WordLoop::suits(hmm.topology)) return std::nullopt;
    words.push_back(&hmm.topology);
    frames.push_back(expected_steps(hmm.topology));
  }
  if (!all_finite(frames)) return std::nullopt;
  const auto* network = first_member<NetworkMember>(model);
  if (network != nullptr && network->layout().background && WordLoop::suits(network->topology())) {
    std::ranges::fill(words, &network->topology());
    return WordCutter(model, frames, words,
                      std::bind_front(&NetworkMember::log_posteriors, network), network->stride());
  }
  return WordCutter(model, frames, words, std::bind_front(gaussian_state_scores, std::cref(*hmms)),
                    1);
}

WordCutter::WordCutter(const Model& model, std::vector<float> word_frames,
                       std::span<const Topology* const> words, Scorer scorer, int stride)
    : front_end_(&dynamic_cast<const SpeechFrontEnd&>(*model.front_end)),
      word_frames_(std::move(word_frames)),
      median_frames_(quantile(word_frames_, 0.5)),
      loop_(words, kWordCostPerFrame * median_frames_),
      scorer_(std::move(scorer)),
      stride_(stride) {}

/// The network has learnt that speech beside a word is babble, but no background is that loud.
void WordCutter::doubt_loud_background(MatrixView powers, Matrix& scores) const {
  constexpr float kNatsPerDecibel = 1.5F;
  const std::vector<float> levels =
      without_clicks(weighted_levels(powers, front_end_->loudness_weights()),
                     front_end_->endpoint_settings().click);
  const float limit = loudest_background(levels);
  for (int t = 0; t < scores.rows(); ++t) {
    const float excess = levels[t * stride_] / limit;
    if (excess > 1) scores(t, loop_.states() - 1) -= kNatsPerDecibel * 10 * std::log10(excess);
  }
}

std::vector<WordCutter::Cut> WordCutter::cut(MatrixView powers, WordLoop::Ending ending) const {
  Pattern pattern{Matrix(powers)};
  scale_to_peak(pattern.values, front_end_->endpoint_settings().click);
  Matrix scores = scorer_(pattern);
  // Too few frames for any word have been repeated to make up the shortest.
  if (scores.rows() > divide_up(powers.rows, stride_)) return {};
  doubt_loud_background(powers, scores);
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
               std::max(word_frames_[passage.word], median_frames_),
               shortfall / static_cast<float>(std::max(1, scores.rows() - t))};
  }
  return cuts;
}

}  // namespace hymm
