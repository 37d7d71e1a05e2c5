#include "frontend/ink/paper.h"

#include <array>

#include "core/numeric.h"
#include "kernels/picture.h"

namespace hymm {
namespace {

using Pixels = std::vector<std::uint8_t>;

constexpr int kLeastContrast = 16;
constexpr float kStrokeEdge = 0.25F;  // of the ink's contrast
constexpr int kThumbnailSide = 160;
/// The widths that are tried for the widest stroke, as shares of the page.
constexpr std::array kWindowShares = {0.04F, 0.08F, 0.16F, 0.33F, 0.66F};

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

/// The largest pixel within `radius` in both directions.
Image dilated(Image image, int radius) {
  const int across = std::min(radius, image.width);
  const int down = std::min(radius, image.height);
  const int stride = image.width + 2 * across;
  Pixels framed(static_cast<std::size_t>(stride) * (image.height + 2 * down));
  for (int y = 0; y < image.height; ++y) {
    std::copy_n(&image.pixels[y * image.width], image.width, &framed[(y + down) * stride + across]);
  }
  spread_maximum(framed, 2 * across + 1, 1);
  spread_maximum(framed, 2 * down + 1, stride);
  for (int y = 0; y < image.height; ++y) {
    std::copy_n(&framed[y * stride], image.width, &image.pixels[y * image.width]);
  }
  return image;
}

/// The page without dark marks narrower than `share` of it. This is a morphological closing, which
/// unlike a blur follows the edge of a shadow.
Image bare_paper(const Image& page, float share) {
  const int radius = std::max(1, nearest_int(share / 2 * std::max(page.width, page.height)));
  Image paper = dilated(page, radius);
  invert(paper.pixels);
  paper = dilated(std::move(paper), radius);
  invert(paper.pixels);
  return paper;
}

/// How well dark marks account for a page, for each of kWindowShares.
struct DarkMarks {
  std::array<double, kWindowShares.size()> edges = {};  // the strength of the edges they explain
  double area = 0;
};

DarkMarks find_dark_marks(const Image& page) {
  DarkMarks marks;
  const Pixels& seen = page.pixels;
  for (int w = 0; w < length(kWindowShares); ++w) {
    const Pixels paper = bare_paper(page, kWindowShares[w]).pixels;
    // Cubes favour the few sharp edges of ink over the many soft ones of shade and grain.
    const auto explained = [&](int first, int count, int step) {
      std::int64_t total = 0;
      for (int i = first; i < first + count; ++i) {
        const int edge = std::abs(seen[i + step] - seen[i]);
        total += edge * edge * std::max(0, edge - std::abs(paper[i + step] - paper[i]));
      }
      return static_cast<double>(total);
    };
    marks.edges[w] = explained(0, length(seen) - page.width, page.width);
    for (int y = 0; y < page.height; ++y) {
      marks.edges[w] += explained(y * page.width, page.width - 1, 1);
    }
    marks.area = mean(paper) - mean(seen);
  }
  return marks;
}

/// Makes the ink dark, and returns the share of the page that surely exceeds a stroke's width.
float turn_ink_dark(Image& page) {
  Image thumbnail = shrink(page, {0, 0, page.width, page.height},
                           divide_up(std::max(page.width, page.height), kThumbnailSide));
  DarkMarks marks = find_dark_marks(thumbnail);
  invert(thumbnail.pixels);
  const DarkMarks light = find_dark_marks(thumbnail);
  // Strokes explain all their edges; the gaps between them explain only the inner ones. In a tight
  // crop all edges are inner ones, and the ink is what there is less of.
  const double lead = mean(light.edges) - mean(marks.edges);
  if (std::abs(lead) > 0.1 * mean(marks.edges) ? lead > 0 : light.area < marks.area) {
    invert(page.pixels);
    marks = light;
  }
  int enough = 0;
  while (marks.edges[enough] < 0.7 * marks.edges.back()) ++enough;
  return kWindowShares[std::min(enough + 1, length(kWindowShares) - 1)];
}

InkLevels levels_above_grain(const Image& darkness) {
  std::array<int, 256> at_most = {};
  for (const std::uint8_t pixel : darkness.pixels) ++at_most[pixel];
  std::partial_sum(at_most.begin(), at_most.end(), at_most.begin());
  const auto level_of = [&](double rank) {
    return static_cast<int>(std::ranges::lower_bound(at_most, rank) - at_most.begin());
  };
  // The lighter side of the histogram is paper even where ink covers half of the page.
  const int pixels = at_most.back();
  const int paper = level_of(0.4 * pixels);
  const int grain = paper - level_of(0.1 * pixels);  // about one deviation
  const int full = level_of(pixels - std::max(darkness.width, darkness.height) / 8);
  if (full - paper < std::max(kLeastContrast, 6 * grain)) return {};
  return {.threshold = paper + std::max(nearest_int(kStrokeEdge * (full - paper)), 4 * grain),
          .full = full};
}

}  // namespace

Image shrink(const Image& image, Box part, int factor) {
  Image small{divide_up(part.width(), factor), divide_up(part.height(), factor), {}};
  small.pixels.resize(static_cast<std::size_t>(small.width) * small.height);
  std::vector<int> sums(part.width());
  for (int y = 0; y < small.height; ++y) {
    const int top = part.top + y * factor;
    const int rows = std::min(factor, part.bottom - top);
    std::ranges::fill(sums, 0);
    for (int r = top; r < top + rows; ++r) {
      const std::uint8_t* row =
          &image.pixels[static_cast<std::size_t>(r) * image.width + part.left];
      std::transform(sums.begin(), sums.end(), row, sums.begin(), std::plus());
    }
    for (int x = 0; x < small.width; ++x) {
      const int cols = std::min(factor, part.width() - x * factor);
      const float sum = std::accumulate(&sums[x * factor], &sums[x * factor] + cols, 0.0F);
      small.pixels[y * small.width + x] = static_cast<std::uint8_t>(sum / (rows * cols) + 0.5F);
    }
  }
  return small;
}

std::optional<InkLevels> levels_of_clean_page(const Image& page) {
  const kernels::ByteRange range = kernels::range_of(page.pixels);
  const int contrast = range.highest - range.lowest;
  if (contrast < kLeastContrast) return InkLevels{};
  int darkest = 0;
  int lightest = 0;
  const auto tally = [&](int first, int count, int step) {
    for (int i = 0; i < count; ++i) {
      darkest += page.pixels[first + i * step] <= range.lowest + contrast / 32 ? 1 : 0;
      lightest += page.pixels[first + i * step] >= range.highest - contrast / 32 ? 1 : 0;
    }
  };
  tally(0, page.width, 1);
  tally((page.height - 1) * page.width, page.width, 1);
  tally(0, page.height, page.width);
  tally(page.width - 1, page.height, page.width);
  if (std::max(darkest, lightest) < 0.9 * 2 * (page.width + page.height)) return std::nullopt;
  const bool light_paper = lightest > darkest;
  const int paper = light_paper ? 255 - range.highest : range.lowest;
  return InkLevels{.flip = static_cast<std::uint8_t>(light_paper ? 255 : 0),
                   .threshold = paper + nearest_int(kStrokeEdge * contrast),
                   .full = paper + contrast};
}

InkLevels flatten_page(Image& page) {
  const float widest_stroke = turn_ink_dark(page);
  const Image paper = bare_paper(page, widest_stroke);
  std::ranges::transform(page.pixels, paper.pixels, page.pixels.begin(), [](int seen, int bare) {
    // Where there is hardly any light, a ratio would be all noise.
    return static_cast<std::uint8_t>(255.0F * (bare - seen) / std::max(bare, 64));
  });
  return levels_above_grain(page);
}

}  // namespace hymm
