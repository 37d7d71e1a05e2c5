#include "recognizer/verification.h"

#include <algorithm>

#include "core/numeric.h"
#include "recognizer/weighing.h"

namespace hymm {

Verifier::Verifier(std::span<const Evidence> evidence, const TrainingSet& set, double give_up) {
  const bool any_own_weight =
      std::ranges::any_of(evidence, [](const Evidence& e) { return e.role.verify_weight > 0; });
  std::vector<const Evidence*> asked;
  for (const Evidence& member : evidence) {
    weights_.push_back(any_own_weight ? member.role.verify_weight : member.role.weight);
    if (weights_.back() > 0) asked.push_back(&member);
  }
  std::vector<double> genuine;
  for (const int probe : scored_by_all(asked, length(set.probes))) {
    if (set.probes[probe].varied) continue;
    genuine.push_back(score(set.probes[probe].label, [&](int member, std::span<const int> claim) {
      return std::vector<float>{evidence[member].probe_scores[probe][claim.front()]};
    }));
  }
  if (!genuine.empty()) threshold_ = quantile(genuine, give_up);
}

Verifier::Verifier(const Record& record, int members, int /*classes*/)
    : weights_(record.floats("weights", members)), threshold_(record.number("threshold")) {}

Record Verifier::save() const {
  Record record;
  record.set("weights", weights_).set("threshold", threshold_);
  return record;
}

double Verifier::score(int claim, const AskMember& ask) const {
  double total = 0;
  for (int m = 0; m < length(weights_); ++m) {
    if (weights_[m] > 0) total += weights_[m] * ask(m, {&claim, 1}).front();
  }
  return total;
}

}  // namespace hymm
