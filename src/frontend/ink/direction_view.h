#pragma once

#include "frontend/pattern.h"

namespace hymm {

/// How much edge faces each direction in each zone of the picture (Liu et al., 2004). Square roots
/// make the values nearly Gaussian, and their mean square is 1 whatever the amount of ink.
class DirectionView final : public View {
 public:
  enum class Layout {
    pooled,   ///< one row
    columns,  ///< a row per column of zones, from left to right
  };

  struct Options {
    int rows = 0;  ///< of the picture
    int cols = 0;
    int directions = 12;
    int zones_down = 7;
    int zones_across = 7;
    Layout layout = Layout::pooled;
  };

  explicit DirectionView(const Options& options);
  explicit DirectionView(const Record& record);

  int width() const override;
  Matrix of(const Pattern& pattern) const override;
  Record save() const override;

 private:
  Options options_;
  Matrix down_;    // a row of weights per zone
  Matrix across_;  // a column of weights per zone, padded to whole vectors
};

}  // namespace hymm
