#include "frontend/ink/texture.h"

#include <cstring>

#include "core/numeric.h"
#include "kernels/elementwise.h"

namespace hymm {
namespace {

constexpr int kTexturePatterns = 1 << 9;
constexpr float kLongestTextureSide = 1500;

/// Calls `visit(cell, overlap)` for the unit cells that [from, to) meets.
template <class Visit>
void for_each_overlap(float from, float to, Visit visit) {
  for (int cell = static_cast<int>(from); cell < to; ++cell) {
    visit(cell, std::min<float>(to, cell + 1) - std::max<float>(from, cell));
  }
}

/// 1 where ink covers half of a pixel of the scaled picture, in a frame of 0s.
Image scaled_strokes(const Ink& ink, float scale, int frame) {
  Image strokes{static_cast<int>(ink.box.width() * scale) + 2 * frame + 2,
                static_cast<int>(ink.box.height() * scale) + 2 * frame + 2,
                {}};
  std::vector<std::uint16_t> covered(static_cast<std::size_t>(strokes.width) * strokes.height);
  constexpr float kWhole = 1 << 15;
  const auto x_of = [&](int x) { return frame + (x - ink.box.left) * scale; };
  const auto y_of = [&](int y) { return frame + (y - ink.box.top) * scale; };
  for (const InkRun& run : ink.runs) {
    for_each_overlap(y_of(run.y), y_of(run.y + 1), [&](int y, float height) {
      for_each_overlap(x_of(run.first), x_of(run.end), [&](int x, float width) {
        covered[y * strokes.width + x] += static_cast<int>(kWhole * height * width);
      });
    });
  }
  strokes.pixels.resize(covered.size());
  std::ranges::transform(covered, strokes.pixels.begin(), [](std::uint16_t share) {
    return share >= static_cast<int>(0.45F * kWhole);
  });
  return strokes;
}

std::vector<int> count_patterns(const Image& strokes, int spacing) {
  // Three points of a row make an octal digit, and three rows a pattern.
  const std::uint8_t* pixels = strokes.pixels.data();
  const int size = length(strokes.pixels) - 2 * spacing;
  std::vector<std::uint8_t> digits(size);
  std::uint8_t* top = digits.data();
  for (int i = 0; i < size; ++i) {
    top[i] = pixels[i] + 2 * pixels[i + spacing] + 4 * pixels[i + 2 * spacing];
  }
  const int down = spacing * strokes.width;
  const auto eight_at = [&](int i) {
    std::uint64_t word = 0;
    std::memcpy(&word, top + i, sizeof word);
    return word;
  };
  // The inked groups of eight are listed first: no branch could foresee which they are.
  std::vector<int> inked(size / 8 + 1);
  int found = 0;
  for (int i = 0; i + 2 * down + 8 <= size; i += 8) {
    inked[found] = i;
    found += static_cast<int>((eight_at(i) | eight_at(i + down) | eight_at(i + 2 * down)) != 0);
  }
  std::vector<int> counts(kTexturePatterns);
  for (const int i : std::span(inked).first(found)) {
    std::uint64_t upper = eight_at(i) | eight_at(i + down) << 3;
    std::uint64_t lower = eight_at(i + 2 * down);
    for (int k = 0; k < 8; ++k, upper >>= 8, lower >>= 8) ++counts[(upper & 63) | (lower & 7) << 6];
  }
  counts[0] = 0;  // bare paper
  return counts;
}

}  // namespace

StrokeTexture StrokeTexture::load(const Record& record) {
  return {static_cast<float>(record.number("pen", 1, 10)), record.integer("scales", 1, 6)};
}

Record StrokeTexture::save() const {
  Record record("stroke-texture");
  record.set("pen", pen).set("scales", scales);
  return record;
}

int StrokeTexture::width() const { return scales * kTexturePatterns; }

std::vector<float> StrokeTexture::of(const Ink& ink) const {
  const float own_pen = 2 * ink.coverage.size() / ink.outline;
  const float longest = std::max(ink.box.width(), ink.box.height());
  const Image strokes = scaled_strokes(ink, std::min(pen / own_pen, kLongestTextureSide / longest),
                                       (1 << scales) + 1);
  std::vector<float> texture;
  texture.reserve(width());
  for (int scale = 0; scale < scales; ++scale) {
    const std::vector<int> counts = count_patterns(strokes, 1 << scale);
    const float total = std::max(1, std::accumulate(counts.begin(), counts.end(), 0));
    for (const int count : counts) texture.push_back(count / total);
  }
  kernels::sqrt_in_place(texture);
  return texture;
}

}  // namespace hymm
