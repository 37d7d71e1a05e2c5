#pragma once

#include "frontend/pattern.h"

namespace hymm {

/// Another attempt by the same hand: a smooth random warp of the canvas, and another pen.
class InkAugmenter final : public Augmenter {
 public:
  /// Standard deviations, in pixels or in pixels per pixel.
  struct Strength {
    float shift = 0;
    float stretch = 0;
    float shear = 0;
    float elastic = 0;
    float knot_spacing = 8;  ///< over which the elastic warp is smooth
  };

  InkAugmenter(int rows, int cols, const Strength& strength);
  Variant vary(const Pattern& pattern, Random& random) const override;

 private:
  Matrix warp_field(float per_row, float per_col, Random& random) const;

  Strength strength_;
  // A field is down_ * knots * across_. The first two knots of each stand for 1 and the position.
  Matrix down_;
  Matrix across_;
};

}  // namespace hymm
