#include "recognizer/stream/gesture_spotter.h"

#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "core/limits.h"
#include "core/numeric.h"

namespace hymm {
namespace {

/// The variance of the least-squares line through a column.
float variance_of_trend(MatrixView steps, int column) {
  const double middle = (steps.rows - 1) / 2.0;
  double covariance = 0;
  for (int t = 0; t < steps.rows; ++t) covariance += (t - middle) * steps(t, column) / steps.rows;
  const double time_variance = (square<double>(steps.rows) - 1) / 12;
  return steps.rows > 1 ? static_cast<float>(square(covariance) / time_variance) : 0;
}

}  // namespace

GestureSpotter::Scale::Scale(const SeriesFrontEnd& front_end, double rate) {
  const double ratio = rate > 0 && front_end.rate() > 0 ? rate / front_end.rate() : 1;
  const auto steps = [&](float length) {
    return nearest_int(std::clamp(length * ratio, 1.0, limits::kSeriesRows / 4.0));
  };
  shortest = steps(front_end.lengths().shortest);
  typical = steps(front_end.lengths().typical);
  longest = steps(front_end.lengths().longest);
  hop = std::max(1, typical / 40);
  window = std::max(3, typical / 6);
}

ActivitySettings GestureSpotter::activity_settings(const Scale& scale) {
  const int typical = std::max(scale.typical / scale.hop, 8);
  return {.memory = 6 * typical,
          .onset = 11,
          .hold = 6,
          .range = 35,
          .fade = 10.0 / typical,
          .click = std::max(1, typical / 16),
          .pause = typical / 3,
          .hindsight = 2 * typical,
          .steady = 3 * scale.longest / scale.hop / 2 + typical,
          .longest = 2 * (scale.longest / scale.hop + typical)};
}

GestureSpotter::GestureSpotter(const Model& model, const StreamOptions& options)
    : model_(&model),
      front_end_(&dynamic_cast<const SeriesFrontEnd&>(*model.front_end)),
      options_(options),
      scale_(*front_end_, options.rate),
      steps_(front_end_->layout().count(),
             activity_settings(scale_).longest * scale_.hop + scale_.typical + scale_.window),
      activity_(activity_settings(scale_)) {
  const std::vector<std::string>& names = options.channels;
  if (!names.empty()) front_end_->layout().columns_in(names, length(names));  // to fail early
}

std::vector<Event> GestureSpotter::push(MatrixView steps) {
  if (steps.rows == 0) return {};
  if (!options_.channels.empty() && length(options_.channels) != steps.cols) {
    fail("the steps have {} columns, but {} channels were named", steps.cols,
         options_.channels.size());
  }
  const std::vector<int> columns = front_end_->layout().columns_in(options_.channels, steps.cols);
  const Matrix own = transpose(select_rows(transpose(steps), columns));
  if (!all_finite(own.values())) fail("the series has a value that is not finite; mend the gap");
  for (int t = 0; t < own.rows(); ++t) add_step(own.row(t));
  return std::exchange(events_, {});
}

std::vector<Event> GestureSpotter::finish() {
  while (const auto stretch = activity_.find()) judge(*stretch);
  return std::exchange(events_, {});
}

void GestureSpotter::add_step(std::span<const float> values) {
  steps_.append(values);
  if (steps_.now() % scale_.hop != 0) return;
  activity_.add(movement());
  const std::optional<Stretch> stretch = activity_.find();
  if (!stretch || !stretch->closed) return;
  // What is shorter than any example may be the start of a gesture that holds still for a while.
  const bool whole = stretch->period.size() * scale_.hop >= scale_.shortest;
  if (whole || steps_.now() - stretch->period.begin * scale_.hop >= scale_.typical + scale_.window)
    judge(*stretch);
}

/// The variance of the latest steps, where that of a whole training example is about 1. A sensor's
/// steady drift, as from a slow change of posture, does not count.
float GestureSpotter::movement() const {
  // A coarse sensor at rest is constant but for a flicker, which must not stand out.
  constexpr double kStillness = 3e-4;
  constexpr float kMostDrift = 0.03F;  // a steeper line is part of a smooth gesture
  ColumnMoments moments;
  const MatrixView latest =
      steps_.rows({std::max<Moment>(0, steps_.now() - scale_.window), steps_.now()});
  moments.add(latest);
  std::vector<float> variances = moments.variances();
  if (front_end_->kind() == InputKind::pen) return std::min(variances[0] + variances[1], 1e30F);
  for (int c = 0; c < length(variances); ++c) {
    const float usual = front_end_->variances()[c];
    const float drift = std::min({variance_of_trend(latest, c), kMostDrift * usual, variances[c]});
    variances[c] = usual > 0 ? (variances[c] - drift) / usual : 0;
  }
  return static_cast<float>(std::min(mean(variances) + kStillness, 1e30));
}

void GestureSpotter::judge(const Stretch& stretch) {
  // A gesture may ride on a fainter movement.
  if (!report_gesture(stretch.period)) {
    const Period core = activity_.core_of(stretch.period);
    if (core.size() > 0) report_gesture(core);
  }
  activity_.consume(stretch.period.end);
}

bool GestureSpotter::report_gesture(Period levels) {
  // A level stays up for as long as its window holds any of the movement.
  const bool at_rest = levels.end < steps_.now() / scale_.hop;
  const Moment begin = levels.begin * scale_.hop;
  const Moment end = levels.end * scale_.hop - (at_rest ? scale_.window - 1 : 0);
  const Period moving{begin, std::max(begin + 1, end)};
  const Moment earliest = std::max(steps_.oldest(), reported_until_);
  if (moving.size() > 3 * scale_.longest / 2) return false;

  // Examples may have been cut close, or recorded with rests: the closest cut that passes counts.
  const int missing = scale_.typical - moving.size();
  const int rest = std::max(scale_.window, missing / 2);
  const int close = scale_.window / 8;
  for (const auto& [before, after] :
       {std::pair(close, close), {close, std::max(rest, missing)}, {rest, rest}}) {
    const Period cut{std::max(earliest, moving.begin - before),
                     std::min(steps_.now(), moving.end + after)};
    if (3 * cut.size() < 2 * scale_.shortest) continue;
    const Answer answer =
        model_->recognize(front_end_->pattern_of(steps_.rows(cut), options_.rate));
    if (answer.label.empty()) continue;
    const double rate = options_.rate > 0 ? options_.rate : 1;
    events_.push_back({static_cast<double>(moving.begin) / rate,
                       static_cast<double>(moving.end) / rate, answer.label, answer.confidence});
    reported_until_ = moving.end;
    activity_.consume(cut.end / scale_.hop);
    return true;
  }
  return false;
}

}  // namespace hymm
