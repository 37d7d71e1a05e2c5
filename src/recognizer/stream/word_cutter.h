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
    /// Of this word, or of the vocabulary's words if they are longer.
    float usual_frames = 0;
    /// How well the path fits all that follows: 0 at best, in nats a step of the frame network.
    float sequel_fit = 0;
  };

  /// It needs Gaussian HMMs with a background, and listens with the frame network if there is one.
  /// The model must outlive the cutter.
  static std::optional<WordCutter> of(const Model& model);

  /// The words in some rows of band powers. One that ends with the rows may be unfinished.
  std::vector<Cut> cut(MatrixView powers, WordLoop::Ending ending) const;

 private:
  /// A row per `stride` frames, and a column per state of the loop.
  using Scorer = std::function<Matrix(const Pattern&)>;

  WordCutter(const Model& model, std::vector<float> word_frames,
             std::span<const Topology* const> words, Scorer scorer, int stride);

  void doubt_loud_background(MatrixView powers, Matrix& scores) const;

  const SpeechFrontEnd* front_end_;
  std::vector<float> word_frames_;
  float median_frames_;
  WordLoop loop_;
  Scorer scorer_;
  int stride_;
};

}  // namespace hymm
