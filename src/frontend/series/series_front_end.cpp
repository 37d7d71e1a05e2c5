#include "frontend/series/series_front_end.h"

#include "core/fail.h"
#include "core/limits.h"
#include "core/numeric.h"
#include "frontend/series/stroke.h"
#include "frontend/series/views.h"
#include "kernels/elementwise.h"

namespace hymm {
namespace {

/// Squares of values up to this, and sums of those, still fit a float.
constexpr float kLargestSeriesValue = 1e15F;
/// Rates found from rounded time stamps differ by this share without being different.
constexpr double kRateTolerance = 0.01;
constexpr double kMostSteps = 1e9;

bool has_rate(const Series& series) { return std::isnormal(series.rate) && series.rate > 0; }

/// The commonest number of channels, and the commonest names that go with it.
ChannelLayout usual_layout(SignalSample sample, bool pen) {
  const auto support = [&](const std::shared_ptr<const Signal>& signal) {
    const Series& own = signal_as<Series>(*signal);
    int same_count = 0;
    int same_names = 0;
    for (const auto& other : sample) {
      if (signal_as<Series>(*other).values.cols() != own.values.cols()) continue;
      ++same_count;
      if (!own.channels.empty() && signal_as<Series>(*other).channels == own.channels) ++same_names;
    }
    return std::pair(same_count, same_names);
  };
  const Series& usual = signal_as<Series>(**std::ranges::max_element(sample, {}, support));
  const ChannelLayout layout(usual.channels, usual.values.cols());
  if (pen && layout.count() < 2) fail("it has one channel; a pen needs the columns x and y");
  return pen ? layout.with_position_first() : layout;
}

double usual_rate(SignalSample sample) {
  std::vector<double> rates;
  for (const auto& signal : sample) {
    if (has_rate(signal_as<Series>(*signal))) rates.push_back(signal_as<Series>(*signal).rate);
  }
  return rates.empty() ? 0 : quantile(rates, 0.5);
}

void check_values(MatrixView rows) {
  if (rows.rows < 1 || rows.rows > limits::kSeriesRows) {
    fail("it has {} rows; a series needs from 1 to {}", rows.rows, limits::kSeriesRows);
  }
  const auto usable = [](float value) { return std::abs(value) <= kLargestSeriesValue; };
  for (int r = 0; r < rows.rows; ++r) {
    const std::span<const float> row = rows.row(r);
    if (const auto odd = std::ranges::find_if_not(row, usable); odd != row.end()) {
      fail("step {} holds {}; give finite values, of at most {}", r + 1, *odd, kLargestSeriesValue);
    }
  }
}

/// Archives and recorders fill examples up to one length by repeating a last row.
MatrixView without_padding(MatrixView rows) {
  constexpr int kKeptShare = 16;  // a little stays, as the end may truly be a rest
  int moving = rows.rows;
  while (moving > 1 && std::ranges::equal(rows.row(moving - 2), rows.row(rows.rows - 1))) --moving;
  if (moving == 1) return rows;
  return rows.row_range(0, std::min(rows.rows, moving + moving / kKeptShare));
}

/// `pooled`, and beside it the root mean square of what pooling took out of `rows`.
Matrix with_ripple(MatrixView rows, const Matrix& pooled) {
  Matrix residue = resize_rows(pooled, rows.rows);
  for (int r = 0; r < rows.rows; ++r) {
    for (int c = 0; c < rows.cols; ++c) residue(r, c) = square(rows(r, c) - residue(r, c));
  }
  Matrix ripple = resize_rows(residue, pooled.rows());
  kernels::sqrt_in_place(ripple.values());
  Matrix both = Matrix::uninitialized(pooled.rows(), 2 * rows.cols);
  copy(pooled, both.view().col_range(0, rows.cols));
  copy(ripple, both.view().col_range(rows.cols, rows.cols));
  return both;
}

std::vector<float> variances_within(std::span<const Pattern> patterns, int channels) {
  std::vector<float> variances(channels);
  for (const Pattern& pattern : patterns) {
    ColumnMoments moments;
    moments.add(pattern.values.view().col_range(0, channels));
    kernels::add_scaled(moments.variances(), 1.0F / length(patterns), variances);
  }
  return variances;
}

}  // namespace

float steps_of(const Pattern& pattern) {
  check_loaded(pattern.traits.size() == 1, "views of series only for series");
  return pattern.traits.front();
}

SeriesFrontEnd::Lengths lengths_of(std::span<const Pattern> patterns) {
  std::vector<float> steps;
  for (const Pattern& pattern : patterns) steps.push_back(steps_of(pattern));
  return {quantile(steps, 0), quantile(steps, 0.5), quantile(steps, 1)};
}

ColumnMoments channel_moments(std::span<const Pattern> patterns) {
  ColumnMoments moments;
  for (const Pattern& pattern : patterns) moments.add(pattern.values);
  return moments;
}

SeriesFrontEnd::SeriesFrontEnd(SignalSample sample, const TrainOptions& options)
    : pen_(options.input == InputKind::pen),
      layout_(usual_layout(sample, pen_)),
      rate_(usual_rate(sample)) {
  std::vector<int> rows;
  for (const auto& signal : sample) rows.push_back(signal_as<Series>(*signal).values.rows());
  ripple_ = !pen_ && quantile(rows, 0.5) >= 2 * most_rows_;
}

SeriesFrontEnd::SeriesFrontEnd(const Record& record)
    : pen_(record.flag("pen")),
      layout_(record.child("channels")),
      rate_(record.number("rate", 0)),
      most_rows_(record.integer("most_rows", 1, 4096)),
      ripple_(record.flag("ripple")),
      lengths_{static_cast<float>(record.number("shortest", 1, kMostSteps)),
               static_cast<float>(record.number("typical", 1, kMostSteps)),
               static_cast<float>(record.number("longest", 1, kMostSteps))},
      variances_(record.floats("variances", layout_.count())),
      rest_(static_cast<float>(record.number("rest", 0, 1))) {
  check_loaded(!pen_ || layout_.count() >= 2, "an x and a y for a pen");
  check_loaded(lengths_.shortest <= lengths_.typical && lengths_.typical <= lengths_.longest,
               "lengths in order");
}

Record SeriesFrontEnd::save() const {
  Record record("series");
  record.set("pen", pen_)
      .set("channels", layout_.save())
      .set("rate", rate_)
      .set("most_rows", most_rows_)
      .set("ripple", ripple_)
      .set("shortest", lengths_.shortest)
      .set("typical", lengths_.typical)
      .set("longest", lengths_.longest)
      .set("variances", variances_)
      .set("rest", rest_);
  return record;
}

Pattern SeriesFrontEnd::extract(const Signal& signal) const {
  const Series& series = signal_as<Series>(signal);
  const Matrix& values = series.values;
  const double rate = has_rate(series) ? series.rate : 0;
  const std::vector<int> columns = layout_.columns_in(series.channels, values.cols());
  if (length(columns) == values.cols() && std::ranges::is_sorted(columns)) {
    return pattern_of(values, rate);
  }
  return pattern_of(transpose(select_rows(transpose(values), columns)), rate);
}

Pattern SeriesFrontEnd::pattern_of(MatrixView rows, double rate) const {
  check_values(rows);
  rows = without_padding(rows);
  Matrix inked;
  if (pen_) rows = inked = with_ink(rows, layout_.find("down"));
  double steps = rows.rows;
  if (rate > 0 && rate_ > 0 && std::abs(rate_ / rate - 1) > kRateTolerance) {
    steps = std::clamp(steps * rate_ / rate, 1.0, kMostSteps);
  }
  Pattern pattern{resize_rows(rows, std::min(nearest_int(steps), most_rows_)),
                  {static_cast<float>(steps)}};
  if (ripple_) pattern.values = with_ripple(rows, pattern.values);
  if (pen_) pattern.blank = !free_of_position_and_size(pattern.values);
  if (rest_ > 0) pattern.blank = movement_of(pattern) < rest_;
  return pattern;
}

float SeriesFrontEnd::movement_of(const Pattern& pattern) const {
  const std::vector<float> own = variances_within({&pattern, 1}, layout_.count());
  float most = 0;
  for (int c = 0; c < length(own); ++c) {
    if (variances_[c] > 0) most = std::max(most, own[c] / variances_[c]);
  }
  return most;
}

Pattern SeriesFrontEnd::placeholder() const { return pattern_of(Matrix(4, layout_.count()), 0); }

ViewPointer SeriesFrontEnd::sequence_view(std::span<const Pattern> training,
                                          const TrainOptions& /*options*/) const {
  return series_sequence_view(training, pen_);
}

bool SeriesFrontEnd::outgrown_by(const Signal& signal) const {
  const Series& series = signal_as<Series>(signal);
  return (rate_ == 0 && has_rate(series)) || (layout_.names().empty() && !series.channels.empty());
}

FrontEndPointer SeriesFrontEnd::refined(std::span<const Pattern> training) const {
  const auto result = std::make_shared<SeriesFrontEnd>(*this);
  result->lengths_ = lengths_of(training);
  result->variances_ = variances_within(training, layout_.count());

  // Far calmer than the calmest example, so that a class of keeping still is never blank.
  constexpr float kRestShare = 1.0F / 16;
  float calmest = 1;
  for (const Pattern& pattern : training) calmest = std::min(calmest, result->movement_of(pattern));
  result->rest_ = pen_ || ripple_ ? 0 : kRestShare * calmest;
  return result;
}

}  // namespace hymm
