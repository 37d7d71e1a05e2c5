#include "frontend/series/views.h"

#include "core/limits.h"
#include "core/numeric.h"
#include "frontend/deltas.h"

namespace hymm {
namespace {

/// The channels and their slopes, pooled to at most `steps` rows.
class SlopeView final : public View {
 public:
  SlopeView(int channels, int steps) : channels_(channels), steps_(steps) {}

  int width() const override { return 2 * channels_; }
  Matrix of(const Pattern& pattern) const override {
    check_loaded(pattern.values.cols() == channels_, "views that fit the front end");
    return with_deltas(resize_rows(pattern.values, std::min(steps_, pattern.values.rows())), 1);
  }
  Record save() const override {
    Record record("series-slopes");
    record.set("channels", channels_).set("steps", steps_);
    return record;
  }

 private:
  int channels_;
  int steps_;
};

}  // namespace

ViewPointer series_sequence_view(std::span<const Pattern> training, bool /*pen*/) {
  return std::make_shared<SlopeView>(training.front().values.cols(), 64);
}

ViewPointer load_series_view(const Record& record) {
  check_loaded(record.type() == "series-slopes", "each view is of a known type");
  return std::make_shared<SlopeView>(record.integer("channels", 1, 2 * limits::kChannels),
                                     record.integer("steps", 1, 4096));
}

}  // namespace hymm
