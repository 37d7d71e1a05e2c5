#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "frontend/speech/speech_front_end.h"
#include "hmm/word_loop.h"
#include "recognizer/model.h"

namespace hymm {

/// Finds where the words of a model lie in speech that has no pauses. Which words they are is left
/// to the whole recognizer.
class WordCutter {
 public:
  struct Cut {
    FrameRange frames;
    /// How well the path fits all that follows: 0 at best, in nats a step of the frame network.
    float sequel_fit = 0;
  };

  /// From the model's frame network, else its Gaussian HMMs; nothing if none has a background.
  /// The model must outlive the cutter.
  static std::optional<WordCutter> of(const Model& model);

  /// The words in some rows of band powers. One that ends with the rows may be unfinished.
  std::vector<Cut> cut(MatrixView powers, int click, WordLoop::Ending ending) const;

 private:
  /// A row per `stride` frames, and a column per state of the loop.
  using Scorer = std::function<Matrix(const Pattern&)>;

  WordCutter(WordLoop loop, Scorer scorer, int stride)
      : loop_(std::move(loop)), scorer_(std::move(scorer)), stride_(stride) {}

  WordLoop loop_;
  Scorer scorer_;
  int stride_;
};

}  // namespace hymm
