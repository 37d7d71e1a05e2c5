#pragma once

#include <vector>

#include "core/record.h"

namespace hymm {

/// Where the fits of known inputs lie, and so how surprising a low one is. Roles scale a fit so
/// that its spread is about 1.
class Familiarity {
 public:
  /// From the fits of held-out examples, of which `give_up` may fall under the threshold.
  /// The lowest `doubtful_share` are not beyond doubt. With no fits, everything is familiar.
  /// Each fit counts for `worth` of an independent one.
  Familiarity(std::vector<float> fits, double give_up, double doubtful_share = 0.5,
              double worth = 1);
  explicit Familiarity(const Record& record);
  Record save() const;

  bool accepts(float fit) const { return fit >= threshold_; }
  /// So far above the threshold that further members would not change the verdict.
  bool beyond_doubt(float fit) const { return fit >= safe_; }
  /// The probability that an input with this fit is of some class.
  double probability_known(float fit) const;

 private:
  static constexpr double kNever = -1e30;

  double typical_ = kNever;
  double spread_ = 1;
  double threshold_ = kNever;
  double safe_ = kNever;
  double unknown_prior_ = 0.02;  // the chance of "none of these" before the input is seen
  double unknown_distance_ =
      3;  // how many spreads under known inputs unknown ones are taken to lie
};

}  // namespace hymm
