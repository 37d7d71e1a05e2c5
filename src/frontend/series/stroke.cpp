#include "frontend/series/stroke.h"

#include "core/numeric.h"

namespace hymm {
namespace {

constexpr float kTinyMove = 1e-6F;
/// Brings the spread of a cosine to about 1.
constexpr float kFeatureGain = 1.5F;
/// Moves under this share of the mean one have no direction to speak of.
constexpr float kJitterShare = 0.1F;

float mean_move(MatrixView stroke) {
  float total = 0;
  for (int r = 1; r < stroke.rows; ++r) total += move_between(stroke, r - 1, r).size();
  return total / stroke.rows + kTinyMove;
}

}  // namespace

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

Matrix with_ink(MatrixView stroke, std::optional<int> down) {
  constexpr float kSudden = 2.5F;  // times the moves before and after
  Matrix result = Matrix::uninitialized(stroke.rows, stroke.cols + 1);
  copy(stroke, result.view().col_range(0, stroke.cols));
  std::vector<float> moves(stroke.rows + 1);  // into each row
  for (int r = 0; r < stroke.rows; ++r) {
    moves[r] = move_between(stroke, r - 1, r).size();
    result(r, stroke.cols) = !down || stroke(r, *down) > 0 ? 1 : 0;
  }
  const auto least = static_cast<float>(mean(moves) / 2);
  // A path given by its corners alone has long moves too, but no short ones beside them.
  for (int r = 2; r + 1 < stroke.rows; ++r) {
    if (moves[r] > kSudden * std::max({moves[r - 1], moves[r + 1], least})) {
      result(r - 1, stroke.cols) = result(r, stroke.cols) = 0;
    }
  }
  return result;
}

Matrix resample_along(MatrixView stroke, int steps, float distance_share) {
  if (stroke.rows < 2) return resize_rows(stroke, steps);
  std::vector<float> progress(stroke.rows);
  for (int r = 1; r < stroke.rows; ++r) {
    progress[r] = progress[r - 1] + move_between(stroke, r - 1, r).size();
  }
  const float per_distance = distance_share / (progress.back() + kTinyMove);
  const float per_row = (1 - distance_share) / (stroke.rows - 1);
  for (int r = 0; r < stroke.rows; ++r) progress[r] = progress[r] * per_distance + r * per_row;

  std::vector<float> positions(steps);
  for (int step = 0, r = 0; step < steps; ++step) {
    const float wanted = progress.back() * step / (steps - 1);
    while (r + 2 < stroke.rows && progress[r + 1] < wanted) ++r;
    positions[step] = r + (wanted - progress[r]) / (progress[r + 1] - progress[r] + 1e-9F);
  }
  return sample_rows(stroke, positions);
}

void write_speeds(MatrixView stroke, MutableMatrixView out) {
  const float scale = 0.5F / mean_move(stroke);
  for (int r = 0; r < stroke.rows; ++r) {
    out(r, 0) =
        2 * kFeatureGain * (std::sqrt(scale * move_between(stroke, r - 1, r + 1).size()) - 1);
  }
}

void write_headings(MatrixView stroke, MutableMatrixView out) {
  const float jitter = kJitterShare * mean_move(stroke);
  for (int r = 0; r < stroke.rows; ++r) {
    const Move move = move_between(stroke, r - 1, r + 1);
    const float scale = kFeatureGain / (move.size() + 2 * jitter);
    out(r, 0) = scale * move.x;
    out(r, 1) = scale * move.y;
  }
}

void write_turns(MatrixView stroke, MutableMatrixView out) {
  const float jitter = kJitterShare * mean_move(stroke);
  for (int r = 0; r < stroke.rows; ++r) {
    const Move before = move_between(stroke, r - 2, r);
    const Move after = move_between(stroke, r, r + 2);
    const float scale = kFeatureGain / ((before.size() + jitter) * (after.size() + jitter));
    out(r, 0) = scale * (before.x * after.x + before.y * after.y);
    out(r, 1) = scale * (before.x * after.y - before.y * after.x);
  }
}

}  // namespace hymm
