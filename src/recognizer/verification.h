// Is an input a genuine example of the class that it claims to be?
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "recognizer/evidence.h"
#include "recognizer/fusion.h"

namespace hymm {

/// A weighted sum of the members' scores for the claimed class, set against those of held-out
/// genuine examples: a typical one scores 0, and their standard deviation is 1.
class Verifier {
 public:
  Verifier(std::span<const Evidence> evidence, const TrainingSet& set, double give_up);
  Verifier(const Record& record, int members, int classes);
  Record save() const;

  double score(int claim, const AskMember& ask) const;
  /// Throws Error if too few examples were held out to set one.
  double threshold() const;

 private:
  /// The spread of 1 that roles aim for counts as `prior_count` examples.
  void calibrate(const std::vector<std::vector<double>>& genuine, int prior_count, double give_up);

  std::vector<float> weights_;
  std::vector<float> offsets_;  // one per class
  double spread_ = 1;
  std::optional<double> threshold_;
};

}  // namespace hymm
