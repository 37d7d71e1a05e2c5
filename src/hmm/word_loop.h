// Connected words by one pass of Viterbi (Ney, 1984): any word may follow any other.
#pragma once

#include <span>
#include <vector>

#include "hmm/topology.h"

namespace hymm {

/// Word models side by side in one trellis, and after them one state of background.
class WordLoop {
 public:
  /// The steps that a path spends in one word.
  struct Passage {
    int word = 0;
    int begin = 0;
    int end = 0;
  };

  struct Path {
    double log_probability = 0;
    std::vector<int> states;
    std::vector<Passage> passages;
  };

  enum class Ending { between_words, anywhere };

  /// Whether a word with these states, backgrounds included, shows where it starts again.
  static bool suits(const Topology& word);

  /// `words` are of one size, each between backgrounds. A path pays `word_cost` nats for each word.
  WordLoop(std::span<const Topology* const> words, float word_cost);

  /// The words' states follow each other, and the last state is the background.
  int states() const { return states_; }

  Path decode(MatrixView scores, Ending ending) const;

 private:
  int word_states_;
  int states_;
  std::vector<float> entry_;
  std::vector<float> exit_;
  std::vector<float> free_exit_;
  Matrix arcs_;
};

}  // namespace hymm
