// Recognizer::picture: the pattern, the frames that an HMM read, and its path through its states.
#include "core/numeric.h"
#include "frontend/ink/contour_view.h"
#include "frontend/standardizer.h"
#include "kernels/elementwise.h"
#include "recognizer/model.h"
#include "recognizer/raster.h"

namespace hymm {
namespace {

constexpr int kPictureWidth = 768;
constexpr int kPanelHeight = 192;
constexpr Colour kBackdrop = {244, 244, 240};
constexpr Colour kNoState = {170, 170, 170};
constexpr Colour kDark = {25, 25, 40};

/// Okabe and Ito's palette, which stays distinct to colour-blind eyes.
Colour nth_colour(int n) {
  constexpr std::array<Colour, 6> kPalette = {
      {{0, 114, 178}, {230, 159, 0}, {0, 158, 115}, {213, 94, 0}, {86, 180, 233}, {204, 121, 167}}};
  return n < 0 ? kNoState : kPalette[n % kPalette.size()];
}

/// Steps run from left to right, and columns upward.
template <class Shade>
void draw_heat_map(Raster& raster, MatrixView sequence, Shade shade) {
  raster.add_panel(kPanelHeight);
  const float across = static_cast<float>(kPictureWidth) / sequence.rows;
  const float up = static_cast<float>(kPanelHeight) / sequence.cols;
  for (int t = 0; t < sequence.rows; ++t) {
    for (int c = 0; c < sequence.cols; ++c) {
      raster.fill(t * across, kPanelHeight - (c + 1) * up, (t + 1) * across, kPanelHeight - c * up,
                  shade(sequence(t, c)));
    }
  }
}

void draw_spectrogram(Raster& raster, const Matrix& powers) {
  constexpr float kDecades = 6;
  const float peak = kernels::maximum(powers.values()) + 1e-30F;
  draw_heat_map(raster, powers, [&](float power) {
    return blend(kDark, kBackdrop, -std::log10(power / peak + 1e-9F) / kDecades);
  });
}

/// A line per channel, each scaled to fill the panel.
void draw_channels(Raster& raster, const Matrix& series) {
  constexpr int kMostChannels = 12;
  raster.add_panel(kPanelHeight);
  raster.fill(0, 0, kPictureWidth, kPanelHeight, kBackdrop);
  const Matrix channels = transpose(resize_rows(series, kPictureWidth));
  for (int c = 0; c < std::min(channels.rows(), kMostChannels); ++c) {
    const auto range = std::ranges::minmax(channels.row(c));
    const auto y_at = [&](int x) {
      const double span = static_cast<double>(range.max) - range.min;
      const double depth =
          span > 0 ? (static_cast<double>(range.max) - channels(c, x)) / span : 0.5;
      return static_cast<float>(4 + (kPanelHeight - 8) * depth);
    };
    for (int x = 1; x < kPictureWidth; ++x) {
      raster.fill(x - 1, std::min(y_at(x - 1), y_at(x)) - 1, x + 1,
                  std::max(y_at(x - 1), y_at(x)) + 1, nth_colour(c));
    }
  }
}

/// The canvas, with the states along its contour or its columns: whichever the HMM read.
void draw_ink(Raster& raster, const Model& model, const Pattern& pattern,
              const std::optional<StatePath>& path) {
  const Matrix& canvas = pattern.values;
  const float zoom = std::min(kPictureWidth / static_cast<float>(canvas.cols()),
                              2 * kPanelHeight / static_cast<float>(canvas.rows()));
  const float left = (kPictureWidth - zoom * canvas.cols()) / 2;
  const Matrix contour = model.front_end->sequence_view({}, {})->of(pattern);
  const bool by_column = path && path->frames.cols() != contour.cols();
  const auto colour_at = [&](int step, int steps) {
    return nth_colour(path ? path->states[step * length(path->states) / steps] : -1);
  };

  raster.add_panel(nearest_int(zoom * canvas.rows()));
  for (int x = 0; x < canvas.cols(); ++x) {
    const Colour paper = blend(kBackdrop, colour_at(x, canvas.cols()), by_column ? 0.35F : 0);
    for (int y = 0; y < canvas.rows(); ++y) {
      raster.fill(left + x * zoom, y * zoom, left + (x + 1) * zoom, (y + 1) * zoom,
                  blend(paper, kDark, canvas(y, x)));
    }
  }
  if (by_column || pattern.blank) return;
  const float radius = zoom / 2;
  for (int i = 0; i < contour.rows(); ++i) {
    const ContourPoint at = ContourView::position_of(contour.row(i), canvas.rows(), canvas.cols());
    const float x = left + (at.x + 0.5F) * zoom;
    const float y = (at.y + 0.5F) * zoom;
    raster.fill(x - radius, y - radius, x + radius, y + radius, colour_at(i, contour.rows()));
  }
}

/// The frames, in standard deviations from blue to red, and under them a staircase of the states.
void draw_path(Raster& raster, const StatePath& path) {
  ColumnMoments moments;
  moments.add(path.frames);
  Matrix frames = path.frames;
  Standardizer(moments).apply(frames);
  draw_heat_map(raster, frames, [](float value) {
    return blend(kBackdrop, value < 0 ? Colour{33, 102, 172} : Colour{178, 24, 43},
                 std::abs(value) / 2.5F);
  });
  constexpr int kHeight = kPanelHeight / 2;
  raster.add_panel(kHeight);
  raster.fill(0, 0, kPictureWidth, kHeight, kBackdrop);
  const float across = static_cast<float>(kPictureWidth) / length(path.states);
  const float up = static_cast<float>(kHeight) / (std::ranges::max(path.states) + 2);
  for (int t = 0; t < length(path.states); ++t) {
    const int state = path.states[t];
    raster.fill(t * across, kHeight - (state + 2) * up, (t + 1) * across, kHeight,
                nth_colour(state));
  }
}

std::optional<StatePath> path_of_best_class(const Model& model, const Pattern& pattern) {
  if (pattern.blank) return std::nullopt;
  const int best = argmax(model.recognize(pattern).probabilities);
  for (const Model::NamedMember& named : model.members) {
    if (auto path = named.member->align(pattern, best)) return path;
  }
  return std::nullopt;
}

}  // namespace

std::string Recognizer::picture(const Signal& signal) const {
  const Pattern pattern = model_->front_end->extract(signal);
  const std::optional<StatePath> path = path_of_best_class(*model_, pattern);
  Raster raster(kPictureWidth);
  if (std::holds_alternative<Image>(signal)) {
    draw_ink(raster, *model_, pattern, path);
  } else if (std::holds_alternative<Audio>(signal)) {
    draw_spectrogram(raster, pattern.values);
  } else {
    draw_channels(raster, pattern.values);
  }
  if (path) draw_path(raster, *path);
  return raster.png();
}

}  // namespace hymm
