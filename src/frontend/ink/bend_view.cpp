#include "frontend/ink/bend_view.h"

#include <array>
#include <numbers>

#include "core/numeric.h"
#include "frontend/ink/zones.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

constexpr int kHeadings = 12;
constexpr int kTurns = 3;
constexpr float kSharpTurn = 0.4F;
constexpr int kZoneResolution = 128;

/// How much one point of the contour counts for each turn and heading.
void share_bend(float cosine, float sine, float turn, std::span<float> shares) {
  static const auto kCompass = [] {
    std::array<ContourPoint, kHeadings> compass;
    for (int h = 0; h < kHeadings; ++h) {
      const float angle = 2 * std::numbers::pi_v<float> * h / kHeadings;
      compass[h] = {std::cos(angle), std::sin(angle)};
    }
    return compass;
  }();
  const float left = std::clamp(turn / kSharpTurn, -1.0F, 1.0F);
  const std::array turns = {std::max(-left, 0.0F), 1 - std::abs(left), std::max(left, 0.0F)};
  for (int h = 0; h < kHeadings; ++h) {
    const float closeness = cosine * kCompass[h].x + sine * kCompass[h].y - 0.8F;
    for (int t = 0; t < kTurns; ++t) {
      shares[t * kHeadings + h] = (closeness + std::abs(closeness)) * turns[t];
    }
  }
}

}  // namespace

BendView::BendView(float step, int zones_down, int zones_across)
    : step_(step),
      down_(zone_weights(kZoneResolution, zones_down, zones_down)),
      across_(zone_weights(kZoneResolution, zones_across, zones_across)) {}

BendView::BendView(const Record& record)
    : BendView(record.number("step", 0.1, 100), record.integer("zones_down", 1, 16),
               record.integer("zones_across", 1, 16)) {}

Record BendView::save() const {
  Record record("ink-bends");
  record.set("step", step_).set("zones_down", down_.cols()).set("zones_across", across_.cols());
  return record;
}

int BendView::width() const { return down_.cols() * across_.cols() * kTurns * kHeadings; }

Matrix BendView::of(const Pattern& pattern) const {
  const Matrix contour = ContourView(ContourView::Sweep::downward, step_).of(pattern);
  Matrix places = Matrix::uninitialized(contour.rows(), down_.cols() * across_.cols());
  Matrix bends(contour.rows(), kernels::padded(kTurns * kHeadings));
  const auto line_of = [](float position) {
    return std::clamp(static_cast<int>((position + 1) * kZoneResolution / 2), 0,
                      kZoneResolution - 1);
  };
  for (int i = 0; i < contour.rows(); ++i) {
    const std::span<const float> point = contour.row(i);
    float* place = places.row(i).data();
    for (const float down : down_.row(line_of(point[1]))) {
      for (const float across : across_.row(line_of(point[0]))) *place++ = down * across;
    }
    share_bend(point[2], point[3], point[4], bends.row(i));
  }
  Matrix amounts(
      kernels::product(kernels::transposed(places), bends).view().col_range(0, kTurns * kHeadings));
  amounts.reshape(1, width());
  normalize_amounts(amounts.values());
  return amounts;
}

}  // namespace hymm
