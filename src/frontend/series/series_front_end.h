#pragma once

#include "core/numeric.h"
#include "frontend/front_end.h"
#include "frontend/series/channel_layout.h"

namespace hymm {

/// A pattern holds the channels in the model's order and in their own units, a row per step, and
/// its one trait is its length in steps of the model's rate. Long series are pooled to a bounded
/// number of rows. A pen's x and y lose their position and size, and a last column marks its ink.
class SeriesFrontEnd final : public FrontEnd {
 public:
  /// Of the training examples, in steps of the model's rate.
  struct Lengths {
    float shortest = 1;
    float typical = 1;
    float longest = 1;
  };

  SeriesFrontEnd(SignalSample sample, const TrainOptions& options);
  explicit SeriesFrontEnd(const Record& record);

  InputKind kind() const override { return pen_ ? InputKind::pen : InputKind::series; }
  Pattern extract(const Signal& signal) const override;
  Pattern placeholder() const override;
  ViewPointer sequence_view(std::span<const Pattern> training,
                            const TrainOptions& options) const override;
  Record save() const override;
  bool outgrown_by(const Signal& signal) const override;
  FrontEndPointer refined(std::span<const Pattern> training) const override;

  const ChannelLayout& layout() const { return layout_; }
  /// Steps per second, or 0 when no training example had a rate.
  double rate() const { return rate_; }
  const Lengths& lengths() const { return lengths_; }
  /// Of each channel within a training example, on average: what a stream takes for movement.
  const std::vector<float>& variances() const { return variances_; }

  /// The pattern of `rows`, whose columns are those of layout(). A `rate` of 0 is the model's.
  Pattern pattern_of(MatrixView rows, double rate) const;

 private:
  /// The largest of a channel's variance against its usual one.
  float movement_of(const Pattern& pattern) const;

  bool pen_;
  ChannelLayout layout_;
  double rate_;
  int most_rows_ = 512;
  /// Whether further columns hold each channel's deviation within a pooled row: all that pooling
  /// would otherwise leave of a vibration or a muscle's signal is its mean.
  bool ripple_ = false;
  Lengths lengths_;
  std::vector<float> variances_ = std::vector<float>(layout_.count(), 1);
  /// With less movement than this the sensor is at rest, and the pattern is blank.
  float rest_ = 0;
};

/// The length of a series or pen pattern before any pooling, in steps of the model's rate.
float steps_of(const Pattern& pattern);
SeriesFrontEnd::Lengths lengths_of(std::span<const Pattern> patterns);
ColumnMoments channel_moments(std::span<const Pattern> patterns);

}  // namespace hymm
