#pragma once

#include <deque>
#include <string>
#include <vector>

#include "evaluation/noise.h"
#include "evaluation/splits.h"
#include "hymm/evaluate.h"

namespace hymm::evaluation {

/// What a recognizer said to one example.
struct Responses {
  std::vector<Trial> trials;  ///< as it is, then in each noise
  std::vector<MemberOpinion> opinions;
};

/// Puts examples to recognizers under every condition, and turns the answers into scores.
class Examiner {
 public:
  /// `evaluation` must outlive this.
  Examiner(const Evaluation& evaluation, const EvaluateOptions& options, bool sound);

  /// Callable from any thread. An example gets the same noise from every call.
  Responses ask(const Recognizer& recognizer, const Item& item, const Signal& signal, int split);

  /// Counts the responses toward the next `take_scores`.
  void record(const Responses& responses);
  std::vector<Score> take_scores(const std::string& method, double train_seconds);

 private:
  void record_opinions(const Responses& responses);
  void start_scores();

  const Evaluation& evaluation_;
  std::vector<Noise> noises_;
  std::deque<NoiseMixer> mixers_;
  Random random_;
  bool ask_members_;
  std::vector<Score> scores_;
};

}  // namespace hymm::evaluation
