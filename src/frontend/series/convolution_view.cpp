#include "frontend/series/convolution_view.h"

#include "core/numeric.h"
#include "kernels/convolution.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

using kernels::kFilterTaps;

Matrix random_mixing(int channels, int filters, Random& random) {
  constexpr int kMostMixed = 3;
  Matrix mixing(channels, filters);
  const std::vector<int> order = random.permutation(channels);
  for (int f = 0; f < filters; ++f) {
    mixing(order[f % channels], f) = 1;
    const int count =
        static_cast<int>(std::pow(std::min(channels, kMostMixed) + 1, random.uniform()));
    for (int i = 1; i < count; ++i)
      mixing(random.below(channels), f) = random.chance(0.5F) ? 1 : -1;
  }
  return mixing;
}

/// Three taps of 2 among six of -1, which sum to 0. Some filters get a sum, and so see levels too.
Matrix random_taps(int filters, Random& random) {
  constexpr float kLevelShare = 0.25F;
  Matrix taps(kFilterTaps, filters);
  for (int f = 0; f < filters; ++f) {
    const std::vector<int> order = random.permutation(kFilterTaps);
    const float level = random.chance(kLevelShare) ? 1 : 0;
    for (int k = 0; k < kFilterTaps; ++k) taps(order[k], f) = level + (k < 3 ? 2 : -1);
  }
  return taps;
}

}  // namespace

ConvolutionView::ConvolutionView(FrameView frames, int filters, std::span<const Pattern> training,
                                 Random random)
    : frames_(std::move(frames)), mixing_(random_mixing(frames_.width(), filters, random)) {
  constexpr int kScales = 6;
  constexpr int kThresholds = 3;
  const double widest = std::max(1.0, (frames_.steps() - 1.0) / (kFilterTaps - 1));
  for (int s = 0; s < kScales; ++s) {
    scales_.push_back({nearest_int(std::pow(widest, s / (kScales - 1.0))),
                       random_taps(filters, random), Matrix(kThresholds, filters)});
  }
  fit_thresholds(training, random);
}

/// Each threshold is a quantile of its filter's response to one example, each in a band of its own.
void ConvolutionView::fit_thresholds(std::span<const Pattern> training, Random& random) {
  constexpr int kExamples = 16;
  const int filters = mixing_.cols();
  Matrix responses(frames_.steps(), filters);
  for (int turn = 0; turn < kExamples; ++turn) {
    const Matrix inputs = mixed(training[random.below(length(training))]);
    for (Scale& scale : scales_) {
      respond(inputs, scale, responses);
      const Matrix by_filter = transpose(responses);
      const int bands = scale.thresholds.rows();
      for (int i = turn; i < bands * filters; i += kExamples) {
        const std::span<const float> own = by_filter.row(i / bands);
        // A little off, so that rounding cannot tip a flat stretch over its own value.
        scale.thresholds(i % bands, i / bands) =
            quantile<float>({own.begin(), own.end()}, (i % bands + random.uniform()) / bands) +
            0.01F;
      }
    }
  }
}

ConvolutionView::ConvolutionView(const Record& record)
    : frames_(record.child("frames")), mixing_(record.matrix("mixing", frames_.width())) {
  const int filters = mixing_.cols();
  for (const Record& scale : record.children("scales")) {
    scales_.push_back({scale.integer("dilation", 1, frames_.steps()),
                       scale.matrix("taps", kFilterTaps, filters),
                       scale.matrix("thresholds", Record::kAny, filters)});
  }
  check_loaded(!scales_.empty() && filters % kernels::kLanes == 0 && filters <= 1024,
               "filters in whole vectors");
}

Record ConvolutionView::save() const {
  std::vector<Record> scales(scales_.size());
  for (int s = 0; s < length(scales); ++s) {
    scales[s]
        .set("dilation", scales_[s].dilation)
        .set("taps", scales_[s].taps)
        .set("thresholds", scales_[s].thresholds);
  }
  Record record("series-convolutions");
  record.set("frames", frames_.save()).set("mixing", mixing_).set("scales", std::move(scales));
  return record;
}

int ConvolutionView::width() const {
  int total = 0;
  for (const Scale& scale : scales_) total += 2 * length(scale.thresholds.values());
  return total;
}

int ConvolutionView::margin() const {
  return kFilterTaps / 2 * std::ranges::max_element(scales_, {}, &Scale::dilation)->dilation;
}

Matrix ConvolutionView::mixed(const Pattern& pattern) const {
  Matrix inputs(frames_.steps() + 2 * margin(), mixing_.cols());
  kernels::multiply(frames_.of(pattern), mixing_,
                    inputs.view().row_range(margin(), frames_.steps()));
  return inputs;
}

void ConvolutionView::respond(const Matrix& inputs, const Scale& scale, Matrix& responses) const {
  const int reach = kFilterTaps / 2 * scale.dilation;
  kernels::filter_columns(inputs.view().row_range(margin() - reach, frames_.steps() + 2 * reach),
                          scale.taps, scale.dilation, responses);
}

Matrix ConvolutionView::of(const Pattern& pattern) const {
  const int filters = mixing_.cols();
  const Matrix inputs = mixed(pattern);
  Matrix responses = Matrix::uninitialized(frames_.steps(), filters);
  Matrix features = Matrix::uninitialized(width() / filters, filters);
  int row = 0;
  for (const Scale& scale : scales_) {
    respond(inputs, scale, responses);
    for (int band = 0; band < scale.thresholds.rows(); ++band, row += 2) {
      kernels::pool_above(responses, scale.thresholds.row(band), features.row(row),
                          features.row(row + 1));
    }
  }
  features.reshape(1, width());
  return features;
}

}  // namespace hymm
