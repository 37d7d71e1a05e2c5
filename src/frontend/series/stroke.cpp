#include "frontend/series/stroke.h"

#include "core/numeric.h"

namespace hymm {

bool free_of_position_and_size(MutableMatrixView stroke) {
  // Moments of the straight pieces between rows, about the first point to keep their digits.
  const double origin_x = stroke(0, 0);
  const double origin_y = stroke(0, 1);
  double total = 0;
  double sum_x = 0;
  double sum_y = 0;
  double squares = 0;
  for (int r = 1; r < stroke.rows; ++r) {
    const double dx = static_cast<double>(stroke(r, 0)) - stroke(r - 1, 0);
    const double dy = static_cast<double>(stroke(r, 1)) - stroke(r - 1, 1);
    const double x = stroke(r, 0) - origin_x - dx / 2;
    const double y = stroke(r, 1) - origin_y - dy / 2;
    const double piece = std::sqrt(dx * dx + dy * dy);
    total += piece;
    sum_x += piece * x;
    sum_y += piece * y;
    squares += piece * (x * x + y * y + piece * piece / 12);
  }
  const bool moved = total > 0;
  const double x = moved ? sum_x / total : 0;
  const double y = moved ? sum_y / total : 0;
  const double scale = moved ? 1 / std::sqrt(squares / total - x * x - y * y) : 0;
  for (int r = 0; r < stroke.rows; ++r) {
    stroke(r, 0) = static_cast<float>((stroke(r, 0) - origin_x - x) * scale);
    stroke(r, 1) = static_cast<float>((stroke(r, 1) - origin_y - y) * scale);
  }
  return moved;
}

std::vector<float> distances_along(MatrixView stroke) {
  std::vector<float> distances(stroke.rows);
  for (int r = 1; r < stroke.rows; ++r) {
    distances[r] = distances[r - 1] + std::sqrt(square(stroke(r, 0) - stroke(r - 1, 0)) +
                                                square(stroke(r, 1) - stroke(r - 1, 1)));
  }
  return distances;
}

}  // namespace hymm
