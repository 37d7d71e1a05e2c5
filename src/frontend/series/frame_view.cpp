#include "frontend/series/frame_view.h"

#include "core/limits.h"
#include "core/numeric.h"
#include "frontend/series/series_front_end.h"
#include "frontend/series/stroke.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"
#include "kernels/sequence.h"

namespace hymm {
namespace {

using Feature = FrameView::Feature;

FrameView::Options load_frame_options(const Record& record) {
  FrameView::Options options{.steps = record.integer("steps", 2, 1024),
                             .by_distance = static_cast<float>(record.number("by_distance", 0, 1)),
                             .left_out = record.integer("left_out", 0, 2 * limits::kChannels)};
  constexpr int kLast = static_cast<int>(Feature::turn);
  for (const int feature : record.integers("features", Record::kAny, 0, kLast)) {
    options.features.push_back(static_cast<Feature>(feature));
  }
  check_loaded(length(options.features) <= kLast + 1, "each feature at most once");
  return options;
}

/// Each column with a mean of 0 and, unless it hardly moves, a variance of 1.
Matrix shapes_of(Matrix levels) {
  constexpr float kStillVariance = 0.02F;
  const std::vector<float> even(levels.rows(), 1.0F / levels.rows());
  const Matrix means = kernels::product(as_row(even), levels);
  Matrix squares = levels;
  for (float& value : squares.values()) value *= value;
  Matrix scales = kernels::product(as_row(even), squares);
  for (int c = 0; c < levels.cols(); ++c) {
    scales(0, c) = 1 / std::sqrt(scales(0, c) - square(means(0, c)) + kStillVariance);
  }
  kernels::standardize_rows(levels, means.values(), scales.values());
  return levels;
}

/// Tames large values, so that a knock on the sensor does not drown the rest.
void soften(std::span<float> levels) {
  constexpr float kFarthest = 6;
  for (float& level : levels) {
    const float near = level > kFarthest ? kFarthest : level < -kFarthest ? -kFarthest : level;
    level = 1.5F * near / std::sqrt(1 + std::abs(near));
  }
}

float root_mean_square(std::span<const float> row) {
  return std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0F) / length(row));
}

Matrix slopes_of(const Matrix& shapes) {
  constexpr float kUsualGain = 9;  // so that a slow movement's slopes do not count as still
  Matrix slopes = Matrix::uninitialized(shapes.rows(), shapes.cols());
  kernels::slopes(shapes, slopes);
  kernels::scale_in_place(slopes.values(), kUsualGain);
  return shapes_of(std::move(slopes));
}

/// A fading sum over the past less one over the future, which integrates without lag or runaway.
Matrix drifts_of(const Matrix& shapes) {
  constexpr float kFadingShare = 0.125F;  // of the example
  constexpr float kSlowest = 0.3F;        // below this, a direction fades out
  const int steps = shapes.rows();
  const float keep = std::max(0.0F, 1 - 1 / (kFadingShare * steps));
  Matrix past = shapes;
  Matrix future = shapes;
  for (int t = 1; t < steps; ++t) {
    for (int c = 0; c < shapes.cols(); ++c) {
      past(t, c) += keep * past(t - 1, c);
      future(steps - 1 - t, c) += keep * future(steps - t, c);
    }
  }
  kernels::add_scaled(future.values(), -1, past.values());
  Matrix drifts = shapes_of(std::move(past));
  for (int t = 0; t < steps; ++t) {
    const float scale = 1 / (root_mean_square(drifts.row(t)) + kSlowest);
    for (float& value : drifts.row(t)) value *= scale;
  }
  return drifts;
}

}  // namespace

FrameView::FrameView(Options options, std::span<const Pattern> training)
    : options_(std::move(options)),
      channels_(training.front().values.cols()),
      standardizer_(channel_moments(training)),
      typical_steps_(lengths_of(training).typical) {}

FrameView::FrameView(const Record& record)
    : options_(load_frame_options(record)),
      channels_(record.integer("channels", 1, 2 * limits::kChannels)),
      standardizer_(record.child("standardizer"), channels_),
      typical_steps_(static_cast<float>(record.number("typical_steps", 1))) {
  check_loaded(channels_ >= 2 || (options_.by_distance == 0 &&
                                  std::ranges::max(options_.features) < Feature::speed),
               "an x and a y for a pen's features");
  check_loaded(options_.left_out < channels_, "a channel to look at");
}

Record FrameView::save() const {
  std::vector<int> features;
  for (const Feature feature : options_.features) features.push_back(static_cast<int>(feature));
  Record record("series-frames");
  record.set("steps", options_.steps)
      .set("features", features)
      .set("by_distance", options_.by_distance)
      .set("left_out", options_.left_out)
      .set("channels", channels_)
      .set("standardizer", standardizer_.save())
      .set("typical_steps", typical_steps_);
  return record;
}

int FrameView::width_of(Feature feature) const {
  if (feature < Feature::effort) return channels_ - options_.left_out;
  return feature < Feature::heading ? 1 : 2;
}

int FrameView::width() const {
  int total = 0;
  for (const Feature feature : options_.features) total += width_of(feature);
  return total;
}

Matrix FrameView::of(const Pattern& pattern) const {
  check_loaded(pattern.values.cols() == channels_, "views that fit the front end");
  const Matrix rows = options_.by_distance > 0
                          ? resample_along(pattern.values, steps(), options_.by_distance)
                          : resize_rows(pattern.values, steps());
  Matrix levels = rows;
  standardizer_.apply(levels);
  soften(levels.values());
  if (options_.left_out > 0) levels = Matrix(levels.view().col_range(0, width_of(Feature::level)));
  const Matrix shapes = shapes_of(levels);

  Matrix frames = Matrix::uninitialized(steps(), width());
  int first = 0;
  for (const Feature feature : options_.features) {
    const MutableMatrixView out = frames.view().col_range(first, width_of(feature));
    first += out.cols;
    switch (feature) {
      case Feature::level:
        copy(levels, out);
        break;
      case Feature::shape:
        copy(shapes, out);
        break;
      case Feature::slope:
        copy(slopes_of(shapes), out);
        break;
      case Feature::drift:
        copy(drifts_of(shapes), out);
        break;
      case Feature::effort:
        for (int t = 0; t < steps(); ++t) out(t, 0) = 2 * (root_mean_square(levels.row(t)) - 1);
        break;
      case Feature::duration:
        copy(Matrix(steps(), 1,
                    2 * std::clamp(std::log(steps_of(pattern) / typical_steps_), -1.0F, 1.0F)),
             out);
        break;
      case Feature::speed:
        write_speeds(rows, out);
        break;
      case Feature::heading:
        write_headings(rows, out);
        break;
      case Feature::turn:
        write_turns(rows, out);
        break;
    }
  }
  return frames;
}

}  // namespace hymm
