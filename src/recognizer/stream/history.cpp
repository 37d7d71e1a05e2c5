#include "recognizer/stream/history.h"

#include <cassert>

namespace hymm {

void History::append(std::span<const float> values) {
  // Letting twice as much gather moves each value once.
  const std::ptrdiff_t kept = std::ptrdiff_t{rows_kept_} * width_;
  if (std::ssize(values_) >= 2 * kept) values_.erase(values_.begin(), values_.end() - kept);
  values_.insert(values_.end(), values.begin(), values.end());
  now_ += std::ssize(values) / width_;
}

std::span<const float> History::values(Period period) const {
  assert(oldest() <= period.begin && period.begin <= period.end && period.end <= now_);
  return std::span(values_).last((now_ - period.begin) * width_).first(period.size() * width_);
}

}  // namespace hymm
