// Is an input a genuine example of the class that it claims to be?
#pragma once

#include <span>
#include <vector>

#include "recognizer/evidence.h"
#include "recognizer/fusion.h"

namespace hymm {

/// A weighted sum of the members' scores for the claimed class, learnt from genuine examples alone.
class Verifier {
 public:
  Verifier(std::span<const Evidence> evidence, const TrainingSet& set, double give_up);
  Verifier(const Record& record, int members, int classes);
  Record save() const;

  double score(int claim, const AskMember& ask) const;
  double threshold() const { return threshold_; }

 private:
  std::vector<float> weights_;
  double threshold_ = 0;
};

}  // namespace hymm
