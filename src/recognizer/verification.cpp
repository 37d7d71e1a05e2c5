#include "recognizer/verification.h"

#include <algorithm>

#include "core/fail.h"
#include "core/numeric.h"
#include "recognizer/weighing.h"

namespace hymm {
namespace {

/// The z that `share` of a standard normal distribution lies below.
double normal_quantile(double share) {
  double z = 0;
  for (double step = 8; step > 1e-4; step /= 2) {
    z += std::erfc(-z / std::sqrt(2.0)) / 2 < share ? step : -step;
  }
  return z;
}

}  // namespace

Verifier::Verifier(std::span<const Evidence> evidence, const TrainingSet& set, double give_up)
    : offsets_(set.classes) {
  const bool any_own_weight =
      std::ranges::any_of(evidence, [](const Evidence& e) { return e.role.verify_weight > 0; });
  std::vector<const Evidence*> asked;
  for (const Evidence& member : evidence) {
    weights_.push_back(any_own_weight ? member.role.verify_weight : member.role.weight);
    if (weights_.back() > 0) asked.push_back(&member);
  }
  std::vector<std::vector<double>> genuine(set.classes);
  for (const int probe : scored_by_all(asked, length(set.probes))) {
    if (set.probes[probe].varied) continue;
    const int label = set.probes[probe].label;
    genuine[label].push_back(score(label, [&](int member, std::span<const int> claim) {
      return std::vector<float>{evidence[member].probe_scores[probe][claim.front()]};
    }));
  }
  // A dozen examples place the mean well enough, but not the spread.
  constexpr int kRolesWorth = 50;
  calibrate(genuine, any_own_weight ? kRolesWorth : 0, give_up);
}

void Verifier::calibrate(const std::vector<std::vector<double>>& genuine, int prior_count,
                         double give_up) {
  // Forgeries of a steady hand score higher too, but by less than its own signatures do.
  constexpr double kOwnShare = 0.6;
  std::vector<double> all;
  for (const std::vector<double>& own : genuine) all.insert(all.end(), own.begin(), own.end());
  if (all.size() < 2) return;
  const double typical = mean(all);
  const auto offset_of = [&](double sum, int count) {
    return typical + kOwnShare * (sum - count * typical) / (count + 1);
  };

  std::vector<double> centred;
  double squares = 0;
  for (int c = 0; c < length(genuine); ++c) {
    const double sum = std::accumulate(genuine[c].begin(), genuine[c].end(), 0.0);
    offsets_[c] = offset_of(sum, length(genuine[c]));
    for (const double total : genuine[c]) {  // each against the offset that the others give
      centred.push_back(total - offset_of(sum - total, length(genuine[c]) - 1));
      squares += square(centred.back());
    }
  }
  const double variance = (squares + prior_count) / (length(centred) + prior_count);
  spread_ = std::max(std::sqrt(variance), 1e-4 * std::abs(typical) + 1e-9);

  // A few examples cannot place a far quantile, so it leans on the normal one until they can.
  const double trust = length(all) * give_up / (length(all) * give_up + 5);
  threshold_ = std::lerp(normal_quantile(give_up), quantile(centred, give_up) / spread_, trust);
}

Verifier::Verifier(const Record& record, int members, int classes)
    : weights_(record.floats("weights", members)),
      offsets_(record.floats("offsets", classes)),
      spread_(record.number("spread", 1e-9)) {
  if (record.has("threshold")) threshold_ = record.number("threshold");
}

Record Verifier::save() const {
  Record record;
  record.set("weights", weights_).set("offsets", offsets_).set("spread", spread_);
  if (threshold_) record.set("threshold", *threshold_);
  return record;
}

double Verifier::score(int claim, const AskMember& ask) const {
  double total = 0;
  for (int m = 0; m < length(weights_); ++m) {
    if (weights_[m] > 0) total += weights_[m] * ask(m, {&claim, 1}).front();
  }
  return (total - offsets_[claim]) / spread_;
}

double Verifier::threshold() const {
  if (!threshold_) {
    fail("the model held out too few examples to set a threshold; train it on more, or give one");
  }
  return *threshold_;
}

}  // namespace hymm
