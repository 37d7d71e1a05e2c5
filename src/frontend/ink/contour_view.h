#pragma once

#include <vector>

#include "frontend/pattern.h"

namespace hymm {

struct ContourPoint {
  float x = 0;
  float y = 0;
};

/// A closed line with the ink on its left, as seen with y growing downward.
using Contour = std::vector<ContourPoint>;

/// The edges of every piece of ink and of every hole, to a fraction of a pixel.
std::vector<Contour> trace_contours(MatrixView picture, float level);

/// Walks round the ink in even steps: out along one side of every piece, and back along the other.
/// So a lifted pen or a gap in a stroke hardly changes the order. A row holds the position, the
/// direction and the turn.
class ContourView final : public View {
 public:
  enum class Sweep { downward, rightward };

  /// `step` is in pixels.
  ContourView(Sweep sweep, float step) : sweep_(sweep), step_(step) {}
  explicit ContourView(const Record& record);

  int width() const override { return 5; }
  Matrix of(const Pattern& pattern) const override;
  Record save() const override;

  /// Where on a picture of this size a row of the view lies.
  static ContourPoint position_of(std::span<const float> row, int rows, int cols);

 private:
  Sweep sweep_;
  float step_;
};

}  // namespace hymm
