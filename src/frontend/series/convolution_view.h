#pragma once

#include "frontend/series/frame_view.h"

namespace hymm {

/// One row of pooled features after MiniRocket (Dempster et al., 2021): fixed, dilated filters over
/// random sums of a few channels, and how often each exceeds some of its own quantiles. Beside each
/// such share stands how early it happens, since the order of a gesture's parts is the gesture.
class ConvolutionView final : public View {
 public:
  /// `filters` at each dilation: a multiple of kernels::kLanes.
  ConvolutionView(FrameView frames, int filters, std::span<const Pattern> training, Random random);
  explicit ConvolutionView(const Record& record);

  int width() const override;
  Matrix of(const Pattern& pattern) const override;
  Record save() const override;

 private:
  struct Scale {
    int dilation;
    Matrix taps;        ///< a column per filter
    Matrix thresholds;  ///< the same
  };

  /// The filters' inputs, between enough rows of zeros for the widest one.
  Matrix mixed(const Pattern& pattern) const;
  void respond(const Matrix& inputs, const Scale& scale, Matrix& responses) const;
  void fit_thresholds(std::span<const Pattern> training, Random& random);
  int margin() const;

  FrameView frames_;
  Matrix mixing_;  // a row per column of the frames, a column per filter
  std::vector<Scale> scales_;
};

}  // namespace hymm
