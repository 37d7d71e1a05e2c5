#include "hmm/word_loop.h"

#include <algorithm>

#include "core/numeric.h"
#include "hmm/decode.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

float arc_weight(const kernels::Trellis& trellis, int from, int to) {
  const int diagonal = to - from - trellis.lowest_offset;
  return diagonal >= 0 && diagonal < trellis.arcs.rows ? trellis.arcs(diagonal, to)
                                                       : kernels::kImpossible;
}

}  // namespace

bool WordLoop::suits(const Topology& word) {
  return word.trellis().lowest_offset == 0 && word.shortest_path() > 1;
}

WordLoop::WordLoop(std::span<const Topology* const> words, float word_cost)
    : word_states_(words.front()->states() - 2),
      states_(length(words) * word_states_ + 1),
      entry_(kernels::padded(states_), kernels::kImpossible),
      exit_(entry_),
      free_exit_(entry_.size(), 0) {
  int diagonals = 1;
  for (const Topology* word : words) diagonals = std::max(diagonals, word->trellis().arcs.rows);
  arcs_ = Matrix(diagonals, length(entry_), kernels::kImpossible);
  for (int w = 0; w < length(words); ++w) {
    const kernels::Trellis word = words[w]->trellis();
    for (int s = 1; s <= word_states_; ++s) {
      const int state = w * word_states_ + s - 1;
      entry_[state] = arc_weight(word, 0, s) - word_cost;
      exit_[state] = arc_weight(word, s, word_states_ + 1);
      for (int d = 0; d < std::min(diagonals, s); ++d) arcs_(d, state) = arc_weight(word, s - d, s);
    }
  }
  entry_[states_ - 1] = exit_[states_ - 1] = 0;
}

WordLoop::Path WordLoop::decode(MatrixView scores, Ending ending) const {
  const std::vector<float>& last_exit = ending == Ending::anywhere ? free_exit_ : exit_;
  Alignment best = viterbi(
      kernels::Trellis{states_, 0, arcs_, entry_.data(), last_exit.data(), exit_.data()}, scores);
  Path path{best.log_probability, std::move(best.states)};
  for (int t = 0; t < scores.rows; ++t) {
    const int state = path.states[t];
    if (state == states_ - 1) continue;
    const int word = state / word_states_;
    const bool goes_on =
        t > 0 && path.states[t - 1] <= state && path.states[t - 1] / word_states_ == word;
    if (!goes_on) path.passages.push_back({word, t, t});
    ++path.passages.back().end;
  }
  return path;
}

}  // namespace hymm
