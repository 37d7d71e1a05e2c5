#pragma once

#include <span>

#include "frontend/pattern.h"
#include "frontend/standardizer.h"

namespace hymm {

/// A series or a stroke at a fixed number of steps, so that its overall speed does not matter, with
/// a choice of features whose spreads are about 1.
class FrameView final : public View {
 public:
  enum class Feature {
    // A column for each channel.
    level,  ///< standardised over all training examples
    shape,  ///< standardised over this example, so free of a sensor's offset and gain
    slope,  ///< of the shape, standardised in the same way
    drift,  ///< where the shape's running sum points: an accelerometer's direction of travel
    // One column.
    effort,    ///< the root mean square of the levels, which no turn of the sensor changes
    duration,  ///< the logarithm of the length, against the typical one
    // For pens.
    speed,    ///< the square root of its share of the mean speed
    heading,  ///< cosine and sine
    turn,     ///< the same, of the change of heading
  };

  struct Options {
    int steps = 64;
    std::vector<Feature> features;
    /// For pens: 0 spaces the steps evenly in time, and 1 evenly along the line.
    float by_distance = 0;
    /// How many of the last channels have no features of their own.
    int left_out = 0;
  };

  FrameView(Options options, std::span<const Pattern> training);
  explicit FrameView(const Record& record);

  int steps() const { return options_.steps; }
  int width() const override;
  Matrix of(const Pattern& pattern) const override;
  Record save() const override;

 private:
  int width_of(Feature feature) const;

  Options options_;
  int channels_;
  Standardizer standardizer_;
  float typical_steps_;
};

}  // namespace hymm
