#include "frontend/series/series_augmenter.h"

#include <array>

#include "core/numeric.h"
#include "frontend/series/series_front_end.h"
#include "frontend/series/stroke.h"
#include "frontend/standardizer.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

/// The most by which a variant lasts longer or shorter.
constexpr float kDurationLimit = 1.3F;

/// A line through `knots` evenly spaced values from `draw`, at `count` points.
template <class Draw>
Matrix wandering(int count, int knots, int columns, Draw draw) {
  Matrix values = Matrix::uninitialized(knots, columns);
  for (float& value : values.values()) value = draw();
  std::vector<float> positions(count);
  for (int i = 0; i < count; ++i) positions[i] = (i + 0.5F) * (knots - 1) / count;
  return sample_rows(values, positions);
}

/// The pattern at a pace that wanders by up to `pace`, with each end moved by up to `cut` of it.
Augmenter::Variant warped_in_time(const Pattern& pattern, float pace, float cut, Random& random) {
  const int rows = pattern.values.rows();
  const Matrix paces = wandering(rows, 5, 1, [&] { return random.factor(pace); });
  const float first = cut * rows * random.uniform(-1, 1);
  const float span = rows * (1 + cut * random.uniform(-1, 1)) - first;
  const auto unit = static_cast<float>(span / (rows * mean(paces.values())));

  std::vector<float> positions(rows);
  std::vector<int> source_rows(rows);
  float position = first - 0.5F;
  for (int r = 0; r < rows; ++r) {
    positions[r] = position + unit * paces(r, 0) / 2;
    position += unit * paces(r, 0);
    source_rows[r] = std::clamp(static_cast<int>(std::lrint(positions[r])), 0, rows - 1);
  }
  return {
      {sample_rows(pattern.values, positions), {steps_of(pattern) * random.factor(kDurationLimit)}},
      std::move(source_rows)};
}

/// By the matrix of a random unit quaternion near 1; `angle` is the deviation about each axis.
void rotate_triples(MutableMatrixView rows, float angle, Random& random) {
  const float x = angle / 2 * random.normal();
  const float y = angle / 2 * random.normal();
  const float z = angle / 2 * random.normal();
  const float s = 2 / (1 + x * x + y * y + z * z);
  const std::array<float, 9> turn = {
      1 - s * (y * y + z * z), s * (x * y - z),         s * (x * z + y),
      s * (x * y + z),         1 - s * (x * x + z * z), s * (y * z - x),
      s * (x * z - y),         s * (y * z + x),         1 - s * (x * x + y * y)};
  for (int first = 0; first + 3 <= rows.cols; first += 3) {
    const MutableMatrixView triple = rows.col_range(first, 3);
    kernels::multiply(Matrix(triple), MatrixView{turn.data(), 3, 3, 3}, triple);
  }
}

/// Strengthens or weakens the fast part of a movement, as another surface, grip or filter would.
void vary_roughness(Matrix& values, Random& random) {
  constexpr float kRoughnessLimit = 3;
  const int smooth_rows = std::max(1, std::min(values.rows() / 2, 12 + random.below(24)));
  const Matrix smooth = resize_rows(resize_rows(values, smooth_rows), values.rows());
  const float gain = random.factor(kRoughnessLimit);
  kernels::scale_in_place(values.values(), gain);
  kernels::add_scaled(smooth.values(), 1 - gain, values.values());
}

class SeriesAugmenter final : public Augmenter {
 public:
  explicit SeriesAugmenter(const ColumnMoments& moments)
      : standardizer_(moments), means_(moments.means()), deviations_(moments.variances()) {
    kernels::sqrt_in_place(deviations_);
  }

  Variant vary(const Pattern& pattern, Random& random) const override {
    constexpr float kPace = 1.33F;
    constexpr float kCut = 0.1F;
    constexpr float kAngle = 0.14F;
    constexpr float kGain = 0.2F;
    constexpr float kOffset = 0.63F;  // of the example's own deviation
    Variant variant = warped_in_time(pattern, kPace, kCut, random);
    Matrix& values = variant.pattern.values;
    const int rows = values.rows();
    const int channels = values.cols();
    vary_roughness(values, random);
    standardizer_.apply(values);
    // Accelerometer, gyroscope and compass come in threes, and turn together.
    if (channels % 3 == 0 && channels <= 9) rotate_triples(values, kAngle, random);

    ColumnMoments own;
    own.add(values);
    std::vector<float> spreads = own.variances();
    kernels::sqrt_in_place(spreads);
    const Matrix gains =
        wandering(rows, 4, channels, [&] { return 1 + random.uniform(-kGain, kGain); });
    const Matrix offsets =
        wandering(rows, 2, channels, [&] { return random.uniform(-kOffset, kOffset); });
    for (int r = 0; r < rows; ++r) {
      for (int c = 0; c < channels; ++c) {
        values(r, c) =
            means_[c] + deviations_[c] * (values(r, c) * gains(r, c) + spreads[c] * offsets(r, c));
      }
    }
    return variant;
  }

 private:
  Standardizer standardizer_;
  std::vector<float> means_;
  std::vector<float> deviations_;
};

/// It leaves the pace alone: views space a stroke's points by distance, and a lift stays sharp.
class PenAugmenter final : public Augmenter {
 public:
  Variant vary(const Pattern& pattern, Random& random) const override {
    constexpr float kCut = 0.08F;
    constexpr float kStretch = 1.25F;
    constexpr float kAngle = 0.12F;
    constexpr float kSlant = 0.2F;
    constexpr float kBend = 0.15F;
    const int rows = pattern.values.rows();
    const auto cut = [&] {
      return static_cast<int>(rows * std::max(0.0F, random.uniform(-kCut, kCut)));
    };
    const int first = cut();
    Matrix stroke(pattern.values.view().row_range(first, rows - first - cut()));

    const float stretch = random.factor(kStretch);
    const float angle = kAngle * random.normal();
    const float slant = kSlant * random.normal();
    const Matrix bends = wandering(stroke.rows(), 5, 2, [&] { return kBend * random.normal(); });
    for (int r = 0; r < stroke.rows(); ++r) {
      const float x = stroke(r, 0) + bends(r, 0);
      const float y = stroke(r, 1) + bends(r, 1);
      stroke(r, 0) = x * stretch + (slant - angle) * y;
      stroke(r, 1) = y / stretch + angle * x;
    }
    free_of_position_and_size(stroke);
    return {{std::move(stroke), {steps_of(pattern) * random.factor(kDurationLimit)}}};
  }
};

}  // namespace

AugmenterPointer make_series_augmenter(std::span<const Pattern> training) {
  return std::make_shared<SeriesAugmenter>(channel_moments(training));
}

AugmenterPointer make_pen_augmenter() { return std::make_shared<PenAugmenter>(); }

}  // namespace hymm
