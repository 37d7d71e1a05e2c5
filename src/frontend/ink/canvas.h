// Redraws ink free of its position, size, slant and pen.
#pragma once

#include "core/record.h"
#include "frontend/ink/ink.h"
#include "hymm/matrix.h"

namespace hymm {

/// The moments of ink, in its own pixels. y grows downward.
struct InkShape {
  explicit InkShape(const Ink& ink);

  /// The root mean square distance of the ink from its centre.
  float radius() const;

  float x = 0;
  float y = 0;
  float xx = 0;
  float xy = 0;
  float yy = 0;
  float pen = 0;  ///< the width of the strokes
};

struct Canvas {
  enum class Shear {
    none,
    slant,     ///< makes a character upright
    baseline,  ///< makes a line of writing level
  };

  int rows = 0;
  int cols = 0;
  Shear shear = Shear::none;
  /// How many standard deviations of the ink span the canvas.
  float deviations = 0;
  /// How much of the ink's own proportions survives: 0 fills the canvas both ways, 1 keeps them.
  float proportion = 0;
  /// Thinner strokes are widened to this many pixels.
  float pen = 0;
  bool thin = false;  ///< whether strokes are redrawn from their skeleton

  static Canvas load(const Record& record);
  Record save() const;

  /// Ink is 1 and paper is 0.
  Matrix draw(const Ink& ink, const InkShape& shape) const;
  /// How wide the ink's own strokes would be here.
  float pen_of(const InkShape& shape) const;
};

/// Blurs with the given variance, of at most a pixel, multiplies by `gain` and clips at 1.
void widen_strokes(Matrix& picture, float variance, float gain);

}  // namespace hymm
