#pragma once

#include "frontend/ink/contour_view.h"

namespace hymm {

/// One row: how much contour runs in each direction in each zone, and whether it turns left, goes
/// straight or turns right there. It tells a hook from a corner where direction maps cannot.
class BendView final : public View {
 public:
  /// `step` is the contour's, in pixels; a turn is measured over two steps each way.
  BendView(float step, int zones_down, int zones_across);
  explicit BendView(const Record& record);

  int width() const override;
  Matrix of(const Pattern& pattern) const override;
  Record save() const override;

 private:
  float step_;
  Matrix down_;
  Matrix across_;
};

}  // namespace hymm
