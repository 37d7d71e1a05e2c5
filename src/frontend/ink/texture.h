// The habits of a hand that a forger's copy of the shape leaves out: how strokes bend, taper, meet
// and crowd, at the scale of the pen.
#pragma once

#include <vector>

#include "core/record.h"
#include "frontend/ink/ink.h"

namespace hymm {

/// Local binary patterns. The ink is first scaled to a set width of pen, so that they are the same
/// at any resolution.
struct StrokeTexture {
  float pen = 2.5F;  ///< in pixels
  int scales = 3;    ///< of grids, with points 1, 2, 4 ... pixels apart

  static StrokeTexture load(const Record& record);
  Record save() const;

  int width() const;
  /// For each scale, the square root of how often each arrangement of ink occurs on a 3 by 3 grid.
  std::vector<float> of(const Ink& ink) const;
};

}  // namespace hymm
