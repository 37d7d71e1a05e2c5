#include "frontend/series/stroke_map_view.h"

#include <numbers>

#include "core/numeric.h"
#include "frontend/ink/zones.h"
#include "frontend/series/stroke.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

constexpr int kStrokePieces = 64;
constexpr int kCompassPoints = 8;
/// After the compass points come the same without their sense, and the stroke's two ends.
constexpr int kStrokePlanes = kCompassPoints + kCompassPoints / 2 + 2;

/// Writes a move as the sum of the two compass points beside it. The way that a lifted pen went
/// says a little, but it leaves no line on the page.
void split_by_direction(Move move, float ink, std::span<float> planes) {
  constexpr float kLiftedWeight = 0.3F;
  constexpr float kLineWeight = 2;
  const auto put = [&](int point, float amount) {
    planes[point] = amount * std::lerp(kLiftedWeight, 1.0F, ink);
    planes[kCompassPoints + point % (kCompassPoints / 2)] = amount * kLineWeight * ink;
  };
  const float across = std::abs(move.x);
  const float down = std::abs(move.y);
  put(across > down ? (move.x > 0 ? 0 : 4) : (move.y > 0 ? 2 : 6), std::abs(across - down));
  put(move.y > 0 ? (move.x > 0 ? 1 : 3) : (move.x > 0 ? 7 : 5),
      std::numbers::sqrt2_v<float> * std::min(across, down));
}

/// How much each piece between two points belongs to each zone along one axis: a row per zone.
Matrix zone_shares(const Matrix& points, int axis, int zones) {
  constexpr float kFilledShare = 0.7F;  // 0 keeps the proportions, and 1 fills the page both ways
  constexpr float kDeviations = 4;      // that span the page
  const int pieces = points.rows() - 1;
  std::vector<float> middles(pieces);
  float squares = 0;
  for (int r = 0; r < pieces; ++r) {
    middles[r] = (points(r, axis) + points(r + 1, axis)) / 2;
    squares += square(middles[r]);
  }
  const float deviation = std::sqrt(std::lerp(0.5F, squares / pieces, kFilledShare));
  const float scale = zones / (kDeviations * deviation);
  Matrix shares = Matrix::uninitialized(zones, pieces);
  for (int zone = 0; zone < zones; ++zone) {
    const float centre = zone - (zones - 1) / 2.0F;
    for (int r = 0; r < pieces; ++r) shares(zone, r) = square(middles[r] * scale - centre);
  }
  kernels::exp_in_place(shares.values(), -1);
  return shares;
}

}  // namespace

StrokeMapView::StrokeMapView(const Record& record) : zones_(record.integer("zones", 1, 32)) {}

Record StrokeMapView::save() const {
  Record record("series-stroke-maps");
  record.set("zones", zones_);
  return record;
}

int StrokeMapView::width() const { return zones_ * zones_ * kStrokePlanes; }

Matrix StrokeMapView::of(const Pattern& pattern) const {
  constexpr float kEndWeight = 0.3F;
  const int ink = pattern.values.cols() - 1;
  check_loaded(ink >= 2, "maps of strokes only for pens");
  const Matrix points = resample_along(pattern.values, kStrokePieces + 1, 1);
  Matrix planes(kStrokePieces, kStrokePlanes);
  for (int r = 0; r < kStrokePieces; ++r) {
    split_by_direction(move_between(points, r, r + 1), (points(r, ink) + points(r + 1, ink)) / 2,
                       planes.row(r));
  }
  planes(0, kStrokePlanes - 2) = planes(kStrokePieces - 1, kStrokePlanes - 1) = kEndWeight;

  const Matrix across = zone_shares(points, 0, zones_);
  const Matrix down = zone_shares(points, 1, zones_);
  Matrix shares = Matrix::uninitialized(zones_ * zones_, kStrokePieces);
  for (int zone = 0; zone < shares.rows(); ++zone) {
    std::ranges::transform(down.row(zone / zones_), across.row(zone % zones_),
                           shares.row(zone).begin(), std::multiplies());
  }
  Matrix maps = kernels::product(shares, planes);
  normalize_amounts(maps.values());
  maps.reshape(1, width());
  return maps;
}

}  // namespace hymm
