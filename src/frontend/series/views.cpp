#include "frontend/series/views.h"

#include "frontend/series/convolution_view.h"
#include "frontend/series/frame_view.h"
#include "frontend/series/series_front_end.h"
#include "frontend/series/stroke_map_view.h"

namespace hymm {
namespace {

/// The share of a pattern's variance that is left at `steps` steps, averaged over its channels.
double variance_kept(const Pattern& pattern, int steps) {
  if (pattern.values.rows() <= steps) return 1;
  ColumnMoments before;
  ColumnMoments after;
  before.add(pattern.values);
  after.add(resize_rows(pattern.values, steps));
  std::vector<float> shares = after.variances();
  std::ranges::transform(shares, before.variances(), shares.begin(),
                         [](float kept, float all) { return all > 0 ? kept / all : 1; });
  return mean(shares);
}

}  // namespace

int steps_to_resolve(std::span<const Pattern> training) {
  constexpr int kSample = 32;
  constexpr double kEnough = 0.7;
  if (lengths_of(training).typical < 40) return 32;
  for (const int steps : {64, 128}) {
    std::vector<double> kept(kSample);
    for (std::size_t i = 0; i < kSample; ++i) {
      kept[i] = variance_kept(training[i * training.size() / kSample], steps);
    }
    if (mean(kept) >= kEnough) return steps;
  }
  return 256;
}

ViewPointer series_sequence_view(std::span<const Pattern> training, bool pen) {
  using enum FrameView::Feature;
  const int steps = std::clamp(nearest_int(lengths_of(training).typical), 16, 64);
  return std::make_shared<FrameView>(
      pen ? FrameView::Options{std::max(steps, 32), {level, heading, turn}, 0.8F}
          : FrameView::Options{steps, {level, slope}},
      training);
}

ViewPointer load_series_view(const Record& record) {
  if (record.type() == "series-frames") return std::make_shared<FrameView>(record);
  if (record.type() == "series-convolutions") return std::make_shared<ConvolutionView>(record);
  check_loaded(record.type() == "series-stroke-maps", "each view is of a known type");
  return std::make_shared<StrokeMapView>(record);
}

}  // namespace hymm
