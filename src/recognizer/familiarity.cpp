#include "recognizer/familiarity.h"

#include <algorithm>
#include <cmath>

#include "core/numeric.h"

namespace hymm {

Familiarity::Familiarity(std::vector<float> fits, double give_up, double doubtful_share,
                         double worth) {
  if (fits.empty()) return;
  constexpr double kPriorFits = 10;     // what the spread of 1 that roles aim for is worth
  constexpr double kSigmaShare = 0.16;  // lies over one deviation below a normal mean
  const double count = worth * length(fits);
  typical_ = quantile(fits, 0.5);
  // Only the lower side matters, and it is the longer one.
  const double lower_spread = typical_ - quantile(fits, kSigmaShare);
  spread_ = (count * lower_spread + kPriorFits) / (count + kPriorFits);

  // A few fits cannot place a far quantile, so it leans on an exponential tail until they can.
  const auto lower_quantile = [&](double share) {
    const double tail = typical_ - spread_ * std::log(0.5 / share) / std::log(0.5 / kSigmaShare);
    const double trust = count * share / (count * share + 3);
    return std::lerp(tail, static_cast<double>(quantile(fits, share)), trust);
  };
  if (give_up > 0) threshold_ = lower_quantile(give_up);
  safe_ = lower_quantile(std::max(doubtful_share, give_up));
}

Familiarity::Familiarity(const Record& record)
    : typical_(record.number("typical")),
      spread_(record.number("spread", 1e-9)),
      threshold_(record.number("threshold")),
      safe_(record.number("safe")),
      unknown_prior_(record.number("unknown_prior", 1e-9, 0.5)),
      unknown_distance_(record.number("unknown_distance", 0, 100)) {}

Record Familiarity::save() const {
  Record record;
  record.set("typical", typical_)
      .set("spread", spread_)
      .set("threshold", threshold_)
      .set("safe", safe_)
      .set("unknown_prior", unknown_prior_)
      .set("unknown_distance", unknown_distance_);
  return record;
}

double Familiarity::probability_known(float fit) const {
  // The log-odds between two normal distributions of one spread.
  const double z = (fit - typical_) / spread_;
  return sigmoid(unknown_distance_ * (z + unknown_distance_ / 2) -
                 std::log(unknown_prior_ / (1 - unknown_prior_)));
}

}  // namespace hymm
