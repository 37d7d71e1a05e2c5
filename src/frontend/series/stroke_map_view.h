#pragma once

#include "frontend/pattern.h"

namespace hymm {

/// One row that says how much of a pen's line runs in each direction in each zone of the page
/// (Bai and Huo, 2005). It is blind to the order of the strokes, which differs between writers.
class StrokeMapView final : public View {
 public:
  explicit StrokeMapView(int zones) : zones_(zones) {}
  explicit StrokeMapView(const Record& record);

  int width() const override;
  Matrix of(const Pattern& pattern) const override;
  Record save() const override;

 private:
  int zones_;  // along each side
};

}  // namespace hymm
