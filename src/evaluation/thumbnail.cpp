#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/numeric.h"
#include "hymm/files.h"
#include "hymm/report.h"

namespace hymm {
namespace {

constexpr int kSvgWidth = 120;
constexpr int kSvgHeight = 80;
constexpr int kSvgMargin = 6;
/// Each shows on a light page and on a dark one.
constexpr std::array kStrokeColours{"#16a394", "#e08a1e", "#7c83f0", "#d9569a"};

std::string svg_path(std::string_view commands, std::string_view colour) {
  return fmt::format(R"(<path stroke="{}" d="{}"/>)", colour, commands);
}

Thumbnail svg_of(std::string_view paths) {
  return {"image/svg+xml",
          fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" fill="none" )"
                      R"(stroke-width="2" stroke-linecap="round" stroke-linejoin="round">{}</svg>)",
                      kSvgWidth, kSvgHeight, paths)};
}

Thumbnail shrink_image(const Image& image) {
  constexpr int kLongestSide = 160;
  const int factor = divide_up(std::max({image.width, image.height, 1}), kLongestSide);
  const int width = divide_up(image.width, factor);
  const int height = divide_up(image.height, factor);
  std::vector<Share> blocks(width * height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      Share& block = blocks[y / factor * width + x / factor];
      block = {block.count + image.pixels[y * image.width + x], block.total + 1};
    }
  }
  std::vector<std::uint8_t> pixels(blocks.size());
  std::ranges::transform(blocks, pixels.begin(),
                         [](const Share& block) { return nearest_int(block.value()); });
  return {"image/png", encode_png(width, height, 1, pixels)};
}

Thumbnail draw_waveform(const Audio& audio) {
  constexpr int kBarStep = 3;
  constexpr int kBars = (kSvgWidth - 2 * kSvgMargin) / kBarStep + 1;
  const auto centre = static_cast<float>(mean(audio.samples));
  std::array<float, kBars> peaks{};
  for (std::size_t i = 0; i < audio.samples.size(); ++i) {
    float& peak = peaks[i * kBars / audio.samples.size()];
    peak = std::max(peak, std::abs(audio.samples[i] - centre));
  }
  const float full = std::max(std::ranges::max(peaks), 0.02F);  // so that silence looks silent
  std::string commands;
  for (int bar = 0; bar < kBars; ++bar) {
    const int reach = nearest_int(peaks[bar] / full * (kSvgHeight / 2.0 - kSvgMargin));
    commands +=
        fmt::format("M{} {}v{}", kSvgMargin + bar * kBarStep, kSvgHeight / 2 - reach, 2 * reach);
  }
  return svg_of(svg_path(commands, kStrokeColours[0]));
}

struct Extent {
  double middle;
  double size;
};

Extent extent_of(std::span<const float> values) {
  const auto [lowest, highest] = std::ranges::minmax(values);
  const double size = static_cast<double>(highest) - lowest;
  return {lowest + size / 2, std::max(size, 1e-30)};
}

Thumbnail draw_channels(const Matrix& channels) {
  std::string paths;
  for (int c = 0; c < std::min(channels.rows(), length(kStrokeColours)); ++c) {
    const Extent extent = extent_of(channels.row(c));
    std::string commands = "M";
    for (int t = 0; t < channels.cols(); ++t) {
      const double x = kSvgMargin + t * (kSvgWidth - 2.0 * kSvgMargin) / (channels.cols() - 1);
      const double y = (channels(c, t) - extent.middle) / extent.size;
      commands +=
          fmt::format(" {:.0f} {:.0f}", x, kSvgHeight / 2.0 - y * (kSvgHeight - 2 * kSvgMargin));
    }
    paths += svg_path(commands, kStrokeColours[c]);
  }
  return svg_of(paths);
}

/// `down` is the channel that tells whether the pen touches, or past the last if there is none.
Thumbnail draw_strokes(const Matrix& channels, int down) {
  const Extent x = extent_of(channels.row(0));
  const Extent y = extent_of(channels.row(1));
  const double scale =
      std::min((kSvgWidth - 2 * kSvgMargin) / x.size, (kSvgHeight - 2 * kSvgMargin) / y.size);
  std::string commands;
  for (int t = 0; t < channels.cols(); ++t) {
    const bool lifted = t == 0 || (down < channels.rows() && channels(down, t) < 0.99F);
    commands += fmt::format("{}{:.0f} {:.0f}", lifted ? 'M' : 'L',
                            kSvgWidth / 2.0 + (channels(0, t) - x.middle) * scale,
                            kSvgHeight / 2.0 + (channels(1, t) - y.middle) * scale);
  }
  return svg_of(svg_path(commands, kStrokeColours[0]));
}

}  // namespace

Thumbnail thumbnail(const Signal& signal, InputKind input) {
  if (const auto* audio = std::get_if<Audio>(&signal)) return draw_waveform(*audio);
  if (const auto* image = std::get_if<Image>(&signal)) return shrink_image(*image);
  const auto& [values, names, rate] = std::get<Series>(signal);
  if (values.empty()) return svg_of("");
  if (input != InputKind::pen || values.cols() < 2) {
    return draw_channels(transpose(resize_rows(values, 55)));
  }
  const auto down = std::ranges::find(names, "down");
  return draw_strokes(transpose(resize_rows(values, 200)),
                      down == names.end() ? values.cols() : static_cast<int>(down - names.begin()));
}

}  // namespace hymm
