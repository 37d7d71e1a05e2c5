// The geometry of a pen's path: rows that begin with x and y.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "hymm/matrix.h"

namespace hymm {

struct Move {
  float x;
  float y;

  float size() const { return std::sqrt(x * x + y * y); }
};

/// Rows past the ends count as the ends.
inline Move move_between(MatrixView stroke, int from, int to) {
  from = std::max(from, 0);
  to = std::min(to, stroke.rows - 1);
  return {stroke(to, 0) - stroke(from, 0), stroke(to, 1) - stroke(from, 1)};
}

/// Moves the path's centre to 0 and makes its radius of gyration 1, both taken along the line and
/// not over time, so that a resting pen shifts neither. False if the pen never moved.
bool free_of_position_and_size(MutableMatrixView stroke);

/// The stroke with a last column that is 1 where the pen drew and 0 where it was lifted: where the
/// column `down`, if there is one, is not above 0, and at both ends of a sudden jump.
Matrix with_ink(MatrixView stroke, std::optional<int> down);

/// The stroke at `steps` points, spaced evenly in a blend of time and distance along the line.
Matrix resample_along(MatrixView stroke, int steps, float distance_share);

/// These fill a row of `out` for each row of the stroke, as FrameView's features of the same names.
void write_speeds(MatrixView stroke, MutableMatrixView out);
void write_headings(MatrixView stroke, MutableMatrixView out);
void write_turns(MatrixView stroke, MutableMatrixView out);

}  // namespace hymm
