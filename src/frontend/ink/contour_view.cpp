#include "frontend/ink/contour_view.h"

#include <array>

#include "core/numeric.h"

namespace hymm {
namespace {

constexpr float kContourLevel = 0.35F;
constexpr int kMostContourSteps = 600;

using ContourFrame = std::array<float, 5>;

float distance_between(ContourPoint a, ContourPoint b) {
  return std::sqrt(square(a.x - b.x) + square(a.y - b.y));
}

float length_of(const Contour& contour) {
  float total = distance_between(contour.back(), contour.front());
  for (int i = 1; i < length(contour); ++i) total += distance_between(contour[i - 1], contour[i]);
  return total;
}

/// `count` points at even distances along a contour of length `total`, starting with its first.
Contour evenly_spaced(const Contour& contour, float total, int count) {
  const float step = total / count;
  Contour spaced;
  spaced.reserve(count);
  float ahead = 0;
  for (int i = 0; i < length(contour); ++i) {
    const ContourPoint from = contour[i];
    const ContourPoint to = contour[i + 1 < length(contour) ? i + 1 : 0];
    const float span = distance_between(from, to);
    for (; ahead < span && length(spaced) < count; ahead += step) {
      const float share = ahead / span;
      spaced.push_back({from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)});
    }
    ahead -= span;
  }
  return spaced;
}

/// Positions are in half canvases from the centre. The turn is the sine of half its angle.
std::vector<ContourFrame> frames_along(const Contour& points, int rows, int cols) {
  const int count = length(points);
  std::vector<ContourFrame> frames(count);
  // The ends repeat, so that every point has two neighbours on each side.
  Contour ring(count + 4);
  for (int i = 0; i < length(ring); ++i) ring[i] = points[(i + 2 * count - 2) % count];
  Contour headings(count + 2);  // at ring[1] and onward
  for (int i = 0; i < length(headings); ++i) {
    const float scale = 1 / (distance_between(ring[i], ring[i + 2]) + 1e-6F);
    headings[i] = {scale * (ring[i + 2].x - ring[i].x), scale * (ring[i + 2].y - ring[i].y)};
  }
  for (int i = 0; i < count; ++i) {
    const ContourPoint in = headings[i];
    const ContourPoint along = headings[i + 1];
    const ContourPoint out = headings[i + 2];
    const float turn = std::copysign(distance_between(in, out) / 2, in.y * out.x - in.x * out.y);
    frames[i] = {(2 * points[i].x + 1) / cols - 1, (2 * points[i].y + 1) / rows - 1, along.x,
                 along.y, turn};
  }
  return frames;
}

/// Half of a contour, from one end of the sweep to the other.
struct ContourSide {
  bool returning = false;
  float order = 0;
  std::vector<ContourFrame> frames;
};

}  // namespace

std::vector<Contour> trace_contours(MatrixView picture, float level) {
  Matrix framed(picture.rows + 2, picture.cols + 2);
  copy(picture, framed.view().row_range(1, picture.rows).col_range(1, picture.cols));
  const std::span<const float> pixels = framed.values();
  const int stride = framed.cols();
  // Left, down, right, up: with paper on one side of a pixel, the walk heads to the next.
  const std::array offsets = {-1, stride, 1, -stride};
  constexpr std::array<ContourPoint, 4> kSides = {{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
  std::vector<bool> passed(pixels.size());  // on its left side

  std::vector<Contour> contours;
  for (int start = 1; start < length(pixels); ++start) {
    if (!(pixels[start] > level) || pixels[start - 1] > level || passed[start]) continue;
    Contour& contour = contours.emplace_back();
    int at = start;
    int side = 0;
    do {
      if (side == 0) passed[at] = true;
      const float out = (pixels[at] - level) / (pixels[at] - pixels[at + offsets[side]]);
      const int row = at / stride;
      contour.push_back(
          {at - row * stride - 1 + out * kSides[side].x, row - 1 + out * kSides[side].y});
      const int ahead = at + offsets[(side + 1) % 4];
      if (pixels[ahead + offsets[side]] > level) {
        at = ahead + offsets[side];
        side = (side + 3) % 4;
      } else if (pixels[ahead] > level) {
        at = ahead;
      } else {
        side = (side + 1) % 4;
      }
    } while (at != start || side != 0);
  }
  return contours;
}

ContourView::ContourView(const Record& record)
    : sweep_(static_cast<Sweep>(record.integer("sweep", 0, 1))),
      step_(record.number("step", 0.1, 100)) {}

Record ContourView::save() const {
  Record record("ink-contour");
  record.set("sweep", static_cast<int>(sweep_)).set("step", step_);
  return record;
}

Matrix ContourView::of(const Pattern& pattern) const {
  std::vector<Contour> contours = trace_contours(pattern.values, kContourLevel);
  std::vector<float> lengths(contours.size());
  std::ranges::transform(contours, lengths.begin(), length_of);
  const float total = std::accumulate(lengths.begin(), lengths.end(), 0.0F);
  const float step = std::max(step_, total / kMostContourSteps);
  // A slight lean gives level and upright strokes a definite first point.
  const auto progress = [&](ContourPoint point) {
    return sweep_ == Sweep::downward ? point.y - 0.2F * point.x : point.x - 0.2F * point.y;
  };

  std::vector<ContourSide> sides;
  int steps = 0;
  for (int c = 0; c < length(contours); ++c) {
    Contour& contour = contours[c];
    std::rotate(contour.begin(), std::ranges::min_element(contour, {}, progress), contour.end());
    const Contour points =
        evenly_spaced(contour, lengths[c], std::max(3, nearest_int(lengths[c] / step)));
    if (points.empty()) continue;
    const std::vector<ContourFrame> frames =
        frames_along(points, pattern.values.rows(), pattern.values.cols());
    const auto last = std::ranges::max_element(points, {}, progress);
    const auto turn = frames.begin() + (last - points.begin());
    sides.push_back({false, progress(points[0]), {frames.begin(), turn}});
    sides.push_back({true, -progress(*last), {turn, frames.end()}});
    steps += length(frames);
  }
  std::ranges::stable_sort(
      sides, {}, [](const ContourSide& side) { return std::pair(side.returning, side.order); });

  Matrix sequence(std::max(steps, 1), width());
  float* next = sequence.data();
  for (const ContourSide& side : sides) {
    for (const ContourFrame& frame : side.frames) next = std::ranges::copy(frame, next).out;
  }
  return sequence;
}

ContourPoint ContourView::position_of(std::span<const float> row, int rows, int cols) {
  return {((row[0] + 1) * cols - 1) / 2, ((row[1] + 1) * rows - 1) / 2};
}

}  // namespace hymm
