#include "frontend/ink/paper.h"

#include <array>

#include "core/numeric.h"
#include "kernels/picture.h"

namespace hymm {
namespace {

using Pixels = std::vector<std::uint8_t>;

constexpr int kLeastContrast = 16;
constexpr int kDimmestPaper = 64;     // in less light, ratios would be all noise
constexpr float kStrokeEdge = 0.25F;  // of the ink's contrast
constexpr int kThumbnailSide = 80;    // small enough for specks to fade
/// The widths that are tried for the widest stroke, as shares of the page.
constexpr std::array kWindowShares = {0.04F, 0.08F, 0.16F, 0.33F};

void invert(Pixels& pixels) {
  for (std::uint8_t& pixel : pixels) pixel = ~pixel;
}

/// Each pixel becomes the largest of `count` that start at it, `step` apart, by doubling.
void spread_maximum(Pixels& pixels, int count, int step) {
  Pixels wider(pixels.size());
  for (int covered = 1; covered < count;) {
    const int more = std::min(covered, count - covered);
    std::transform(pixels.begin() + more * step, pixels.end(), pixels.begin(), wider.begin(),
                   [](std::uint8_t a, std::uint8_t b) { return std::max(a, b); });
    pixels.swap(wider);
    covered += more;
  }
}

/// The page without dark marks narrower than `share` of it. This is a morphological closing, which
/// unlike a blur follows the edge of a shadow. Its window may hang over the page's edge, so that
/// shade and table there count as paper too.
Image bare_paper(Image page, float share) {
  const int window = std::max(3, nearest_int(share * std::max(page.width, page.height)));
  const int across = std::min(window, page.width) - 1;
  const int down = std::min(window, page.height) - 1;
  const int stride = page.width + across;
  Pixels framed(static_cast<std::size_t>(stride) * (page.height + 2 * down + 1));
  for (int y = 0; y < page.height; ++y) {
    std::copy_n(&page.pixels[y * page.width], page.width, &framed[(y + down) * stride + across]);
  }
  for (int pass = 0; pass < 2; ++pass) {  // maxima, and then the minima of those
    spread_maximum(framed, across + 1, 1);
    spread_maximum(framed, down + 1, stride);
    invert(framed);
  }
  for (int y = 0; y < page.height; ++y) {
    std::copy_n(&framed[y * stride], page.width, &page.pixels[y * page.width]);
  }
  return page;
}

/// One light speck would pass for the paper of a whole window.
Image without_glints(Image page) {
  invert(page.pixels);
  page = bare_paper(std::move(page), 0.007F);
  invert(page.pixels);
  return page;
}

/// For each of kWindowShares, the strength of the page's edges that dark marks explain.
using ExplainedEdges = std::array<double, kWindowShares.size()>;

ExplainedEdges edges_of_dark_marks(const Image& page) {
  ExplainedEdges edges = {};
  const Pixels& seen = page.pixels;
  for (int w = 0; w < length(kWindowShares); ++w) {
    const Pixels paper = bare_paper(page, kWindowShares[w]).pixels;
    // Cubes favour the few sharp edges of ink over the many soft ones of shade and grain.
    const auto explained = [&](int first, int count, int step) {
      std::int64_t total = 0;
      for (int i = first; i < first + count; ++i) {
        const int edge =
            std::max(0, std::abs(seen[i + step] - seen[i]) - std::abs(paper[i + step] - paper[i]));
        total += edge * edge * edge;
      }
      return static_cast<double>(total);
    };
    edges[w] = explained(0, length(seen) - page.width, page.width);
    for (int y = 0; y < page.height; ++y) {
      edges[w] += explained(y * page.width, page.width - 1, 1);
    }
  }
  return edges;
}

/// Makes the ink dark, and returns the share of the page that surely exceeds a stroke's width.
float turn_ink_dark(Image& page) {
  Image thumbnail = shrink(page, {0, 0, page.width, page.height},
                           divide_up(std::max(page.width, page.height), kThumbnailSide));
  ExplainedEdges edges = edges_of_dark_marks(thumbnail);
  invert(thumbnail.pixels);
  // Strokes explain all their edges; the gaps between them explain only the inner ones.
  if (const ExplainedEdges light = edges_of_dark_marks(thumbnail); mean(light) > mean(edges)) {
    invert(page.pixels);
    edges = light;
  }
  int enough = 0;
  // Uneven light has broad, soft edges of about this strength in all.
  constexpr double kShading = 1e5;
  while (edges[enough] < 0.85 * edges.back() - kShading) ++enough;
  return kWindowShares[std::min(enough + 1, length(kWindowShares) - 1)];
}

/// Fewer pixels than this are specks.
int least_ink_of(const Image& page) { return std::max(page.width, page.height) / 8; }

InkLevels levels_above_grain(const Image& darkness) {
  std::array<int, 256> at_most = {};
  for (const std::uint8_t pixel : darkness.pixels) ++at_most[pixel];
  std::partial_sum(at_most.begin(), at_most.end(), at_most.begin());
  const auto level_of = [&](double rank) {
    return static_cast<int>(std::ranges::lower_bound(at_most, rank) - at_most.begin());
  };
  // The lighter side of the histogram is all paper.
  const int pixels = at_most.back();
  const int paper = level_of(0.4 * pixels);
  const int grain = paper - level_of(0.1 * pixels);  // about one deviation
  const int full = level_of(pixels - least_ink_of(darkness));
  if (full - paper < std::max(kLeastContrast, 6 * grain)) return {};
  return {.threshold = paper + std::max(nearest_int(kStrokeEdge * (full - paper)), 4 * grain),
          .full = full};
}

/// The shares of some pixels that lie near each end of the page's range.
struct Extremes {
  double darkest = 0;
  double lightest = 0;
};

Extremes extremes_of(const Pixels& pixels, kernels::ByteRange range, int tolerance) {
  const auto share = [&](auto test) {
    return static_cast<double>(std::ranges::count_if(pixels, test)) / length(pixels);
  };
  return {share([&](int pixel) { return pixel <= range.lowest + tolerance; }),
          share([&](int pixel) { return pixel >= range.highest - tolerance; })};
}

}  // namespace

std::vector<std::uint8_t> border_of(const Image& page) {
  Pixels border(2 * (page.width + page.height));
  auto next = std::copy_n(page.pixels.begin(), page.width, border.begin());
  next = std::copy_n(page.pixels.end() - page.width, page.width, next);
  for (int y = 0; y < page.height; ++y) {
    *next++ = page.pixels[y * page.width];
    *next++ = page.pixels[(y + 1) * page.width - 1];
  }
  return border;
}

Image shrink(const Image& image, Box part, int factor) {
  // Locals, since a store of a byte could otherwise change any size, and stop the vectoriser.
  const int from_width = part.width();
  const int width = divide_up(from_width, factor);
  Image small{width, divide_up(part.height(), factor), {}};
  small.pixels.resize(static_cast<std::size_t>(width) * small.height);
  const auto row_at = [&](int r) {
    return &image.pixels[static_cast<std::size_t>(r) * image.width + part.left];
  };
  std::vector<int> columns(static_cast<std::size_t>(width) * factor);
  std::vector<float> sums(width);
  for (int y = 0; y < small.height; ++y) {
    const int top = part.top + y * factor;
    std::uint8_t* out = &small.pixels[static_cast<std::size_t>(y) * width];
    if (factor == 1) {
      std::copy_n(row_at(top), width, out);
      continue;
    }
    const int rows = std::min(factor, part.bottom - top);
    std::ranges::fill(columns, 0);
    for (int r = top; r < top + rows; ++r) {
      std::transform(row_at(r), row_at(r) + from_width, columns.begin(), columns.begin(),
                     std::plus());
    }
    std::ranges::fill(sums, 0.0F);
    for (int c = 0; c < factor; ++c) {
      for (int x = 0; x < width; ++x) sums[x] += columns[x * factor + c];
    }
    const auto mean_of = [rows](int cols) {
      return [=](float sum) { return static_cast<std::uint8_t>(std::lrint(sum / (rows * cols))); };
    };
    std::transform(sums.begin(), sums.end(), out, mean_of(factor));
    out[width - 1] = mean_of(from_width - (width - 1) * factor)(sums.back());
  }
  return small;
}

std::vector<InkLevels> readings_of_clean_page(const Image& page, Crop crop) {
  const kernels::ByteRange range = kernels::range_of(page.pixels);
  const int contrast = range.highest - range.lowest;
  if (contrast < kLeastContrast) return {InkLevels{}};
  const int edge = nearest_int(kStrokeEdge * contrast);
  const InkLevels light_ink{0, range.lowest + edge, range.highest};
  const InkLevels dark_ink{255, 255 - range.highest + edge, 255 - range.lowest};

  const Pixels border = border_of(page);
  const Extremes margin = extremes_of(border, range, contrast / 32);
  if (margin.lightest >= 0.9) return {dark_ink};
  if (margin.darkest >= 0.9) return {light_ink};
  // In a crop with no margin to go by, only the contrast tells ink from a shadow.
  if (crop == Crop::loose || contrast < 120) return {};
  // A tight crop of an upright stroke is nearly all ink.
  const bool upright_stroke = page.width <= 64 && page.height >= 3 * page.width;
  if (upright_stroke) return {dark_ink, light_ink};
  // Any other tight crop has two shades, and both reach its border.
  const Extremes sides = extremes_of(border, range, contrast / 2);
  if (std::min(sides.darkest, sides.lightest) < 0.02) return {};
  const Extremes all = extremes_of(page.pixels, range, contrast / 5);
  if (all.darkest + all.lightest < 0.55 || std::min(all.darkest, all.lightest) < 0.1) return {};
  if (sides.lightest > 0.7) return {dark_ink};
  if (sides.darkest > 0.7) return {light_ink};
  if (sides.lightest > sides.darkest) return {dark_ink, light_ink};
  return {light_ink, dark_ink};
}

InkLevels flatten_page(Image& page) {
  const float widest_stroke = turn_ink_dark(page);
  const Image paper = bare_paper(without_glints(page), widest_stroke);
  // A mark that is both broad and faint is more likely a patch of shade than a stroke.
  const int least_contrast = kLeastContrast * (widest_stroke > 0.1F ? 3 : 1);
  const int marked = std::transform_reduce(
      page.pixels.begin(), page.pixels.end(), paper.pixels.begin(), 0, std::plus(),
      [&](int seen, int bare) { return bare - seen >= least_contrast ? 1 : 0; });
  if (marked <= least_ink_of(page)) return {};

  constexpr float kBare = 40;  // leaves room for grain on the light side
  std::ranges::transform(page.pixels, paper.pixels, page.pixels.begin(), [](int seen, int bare) {
    const float darkness = kBare + (255 - kBare) * (bare - seen) / std::max(bare, kDimmestPaper);
    return static_cast<std::uint8_t>(std::max(static_cast<int>(darkness), 0));
  });
  return levels_above_grain(page);
}

}  // namespace hymm
