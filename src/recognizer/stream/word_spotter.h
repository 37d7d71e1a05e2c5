// The second pass for speech: from stretches of activity to words.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hymm/stream.h"
#include "recognizer/stream/hearing.h"
#include "recognizer/stream/word_cutter.h"

namespace hymm {

/// A word between pauses is judged as `predict` judges a file. Speech without pauses is cut by the
/// word loop, and each piece judged likewise. Other speech has pieces that pass for words too, so
/// a piece also needs the support of its neighbours.
class WordSpotter {
 public:
  /// The model must outlive the spotter.
  WordSpotter(const Model& model, int rate);

  std::vector<Event> push(std::span<const float> samples);
  std::vector<Event> finish();

 private:
  /// What came right before the speech that is yet to be judged.
  enum class Context { pause, word, other_speech };

  struct Piece {
    Period period;  ///< reaches to its neighbours, so that no sound goes unjudged
    Period word;    ///< by the loop
    float usual_frames = 0;
    bool pause_follows = false;
    bool sequel_fits = false;
  };

  /// Pieces with no pause between them.
  using Run = std::span<const Piece>;

  struct Judgement {
    Event event;
    Period word;  ///< by loudness
    bool accepted = false;
    bool likely = false;  ///< enough beside an accepted word
  };

  void look(const Stretch& stretch, bool ended);
  std::vector<Piece> cut(Period window, bool ended) const;
  Judgement judge(Period period) const;
  Judgement judge_alone(Period period) const;
  bool is_ripe(const Piece& piece) const;

  /// Reports or drops as many of the pieces as can be decided now, and returns the rest.
  std::span<const Piece> settle(std::span<const Piece> pieces);
  bool settle_as_one_word(Run run);
  bool settle_first(Run run);
  void conclude(const Piece& last, const Judgement& judgement, bool report);

  const Model* model_;
  const SpeechFrontEnd* front_end_;
  int rate_;
  std::optional<WordCutter> cutter_;
  Hearing hearing_;
  Context context_ = Context::pause;
  Moment next_cut_ = 0;
  std::vector<Event> events_;
};

}  // namespace hymm
