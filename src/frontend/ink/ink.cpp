#include "frontend/ink/ink.h"

#include <numbers>
#include <optional>

#include "core/numeric.h"
#include "kernels/picture.h"

namespace hymm {
namespace {

/// Larger pages are searched at a lower resolution.
constexpr double kWorkingPixels = 1e6;

/// A connected piece of ink.
struct Piece {
  Box box;
  int area = 0;
  int sides = 0;  // of pixels, that face the paper
  bool kept = false;

  int extent() const { return std::max(box.width(), box.height()); }
  /// A slanting edge has 4 / pi pixel sides per unit of length, on average.
  float outline() const { return sides * std::numbers::pi_v<float> / 4; }
};

Box joined(Box a, Box b) {
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

int gap_between(Box a, Box b) {
  return std::max({a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom, 0});
}

std::span<const std::uint8_t> pixels_of(const Image& page, InkRun run) {
  return std::span(page.pixels).subspan(run.y * page.width + run.first, run.end - run.first);
}

std::vector<InkRun> find_runs(const Image& page, InkLevels levels) {
  const std::vector<int> edges =
      kernels::stretches_above(page.pixels, levels.flip, levels.threshold);
  std::vector<InkRun> runs;
  runs.reserve(edges.size() / 2);
  int y = 0;
  for (int i = 0; i < length(edges); i += 2) {
    for (int at = edges[i]; at < edges[i + 1]; at = (y + 1) * page.width) {
      while (at >= (y + 1) * page.width) ++y;
      runs.push_back({y, at - y * page.width, std::min(edges[i + 1] - y * page.width, page.width)});
    }
  }
  return runs;
}

/// Joins runs that touch, even by a corner, by union-find. `piece_of` gets each run's piece.
std::vector<Piece> find_pieces(std::span<const InkRun> runs, std::vector<int>& piece_of) {
  std::vector<int> parents = indices(length(runs));
  const auto root_of = [&](int run) {
    while (parents[run] != run) run = parents[run] = parents[parents[run]];
    return run;
  };
  std::vector<int> covered(runs.size());  // pixels with ink above them
  for (int i = 0, above = 0; i < length(runs); ++i) {
    const InkRun run = runs[i];
    while (std::pair(runs[above].y + 1, runs[above].end) < std::pair(run.y, run.first)) ++above;
    for (int j = above; runs[j].y < run.y && runs[j].first <= run.end; ++j) {
      covered[i] += std::min(run.end, runs[j].end) - std::max(run.first, runs[j].first);
      const int a = root_of(i);
      const int b = root_of(j);
      parents[std::max(a, b)] = std::min(a, b);
    }
  }

  std::vector<Piece> pieces;
  piece_of.resize(runs.size());
  for (int i = 0; i < length(runs); ++i) {
    const Box box{runs[i].first, runs[i].y, runs[i].end, runs[i].y + 1};
    const int root = root_of(i);
    piece_of[i] = root == i ? length(pieces) : piece_of[root];
    if (root == i) pieces.push_back({box});
    Piece& piece = pieces[piece_of[i]];
    piece.box = joined(piece.box, box);
    piece.area += box.width();
    piece.sides += 2 + 2 * (box.width() - covered[i]);
  }
  return pieces;
}

/// Marks the writing: the long pieces, and the dots and fragments near them. The rest are specks.
void keep_writing(std::vector<Piece>& pieces, int page_side) {
  if (pieces.empty()) return;
  std::vector<Piece*> marks;
  marks.reserve(pieces.size());
  for (Piece& piece : pieces) marks.push_back(&piece);
  std::ranges::sort(marks, std::greater(),
                    [](Piece* piece) { return std::pair(piece->sides, piece); });
  const Piece& longest = *marks[0];
  const float pen = 2 * longest.area / longest.outline();
  const bool dot = longest.extent() < 4 * pen;
  if (longest.extent() < std::max(3, page_side / (dot ? 25 : 100))) return;

  Box body = longest.box;
  int area = 0;
  for (Piece* piece : marks) {
    const bool stroke = piece->extent() >= 4 * pen && piece->sides >= 0.2F * longest.sides;
    const bool weighty = piece->area >= 0.01F * area && piece->area >= 0.3F * square(pen);
    const float size = std::max(body.width(), body.height());
    const float reach = piece->area >= 0.3F * longest.area ? 3 : weighty ? 0.7F : 0.1F;
    piece->kept = stroke || (piece->area >= 0.15F * square(pen) &&
                             gap_between(body, piece->box) <= reach * size);
    if (!piece->kept) continue;
    area += piece->area;
    if (stroke || weighty) body = joined(body, piece->box);
  }
}

Ink ink_at_levels(const Image& page, InkLevels levels) {
  if (levels.blank()) return {};
  const std::vector<InkRun> runs = find_runs(page, levels);
  std::vector<int> piece_of;
  std::vector<Piece> pieces = find_pieces(runs, piece_of);
  keep_writing(pieces, std::max(page.width, page.height));

  Ink ink;
  int area = 0;
  for (const Piece& piece : pieces) {
    if (!piece.kept) continue;
    ink.box = area == 0 ? piece.box : joined(ink.box, piece.box);
    ++ink.pieces;
    ink.outline += piece.outline();
    area += piece.area;
  }
  ink.runs.reserve(runs.size());
  ink.coverage.resize(area);
  float* coverage = ink.coverage.data();
  const float unit = 1.0F / (levels.full - levels.threshold);
  for (int i = 0; i < length(runs); ++i) {
    if (!pieces[piece_of[i]].kept) continue;
    ink.runs.push_back(runs[i]);
    for (const std::uint8_t pixel : pixels_of(page, runs[i])) {
      *coverage++ = (std::min(pixel ^ levels.flip, levels.full) - levels.threshold) * unit;
    }
  }
  // Grain that passes the threshold comes in countless pieces, and barely passes it.
  if (length(pieces) > 100 && mean(ink.coverage) < 0.3) return {};
  return ink;
}

/// Ink tends to hang together, and to cut the paper of a tight crop into pieces.
Ink best_reading(const Image& page, const std::vector<InkLevels>& readings) {
  Ink best;
  for (const InkLevels levels : readings) {
    Ink ink = ink_at_levels(page, levels);
    if (best.pieces == 0 || (ink.pieces > 0 && ink.pieces < best.pieces)) best = std::move(ink);
  }
  return best;
}

int working_factor(Box part) {
  const double pixels = static_cast<double>(part.width()) * part.height();
  return static_cast<int>(std::ceil(std::sqrt(pixels / kWorkingPixels)));
}

/// A box of a picture shrunk by `factor`, widened by `margin`, in the picture's own pixels.
Box enlarged(Box box, int margin, int factor, const Image& image) {
  return {std::max(0, (box.left - margin) * factor), std::max(0, (box.top - margin) * factor),
          std::min(image.width, (box.right + margin) * factor),
          std::min(image.height, (box.bottom + margin) * factor)};
}

/// The inside of a light rectangle with something darker all round it: a table, or a frame.
std::optional<Box> find_sheet(const Image& image) {
  constexpr int kLeastSheetSide = 48;
  constexpr int kLightestSurround = 160;
  if (std::min(image.width, image.height) < kLeastSheetSide) return std::nullopt;
  const int surround = quantile(border_of(image), 0.99);
  if (surround > kLightestSurround) return std::nullopt;

  const Box whole{0, 0, image.width, image.height};
  const int factor = working_factor(whole);
  const Image page = shrink(image, whole, factor);
  const int lead = kernels::range_of(page.pixels).highest - surround;
  std::vector<int> piece_of;
  const InkLevels lighter{.threshold = std::min(surround + std::max(lead / 5, 24), 255)};
  for (const Piece& piece : find_pieces(find_runs(page, lighter), piece_of)) {
    const int side = std::min(piece.box.width(), piece.box.height());
    const bool large = side >= std::max(kLeastSheetSide, std::min(page.width, page.height) / 4);
    // A disc fills 0.79 of its box.
    if (large && piece.area > 0.82 * piece.box.width() * piece.box.height()) {
      return enlarged(piece.box, -1 - side / 50, factor, image);
    }
  }
  return std::nullopt;
}

Ink ink_in_part(const Image& image, Box part, Crop crop) {
  Image page = shrink(image, part, working_factor(part));
  std::vector<InkLevels> readings = readings_of_clean_page(page, crop);
  if (readings.empty()) readings.push_back(flatten_page(page));
  return best_reading(page, readings);
}

Ink ink_on_page(const Image& image) {
  const Box whole{0, 0, image.width, image.height};
  const int factor = working_factor(whole);
  if (factor == 1) {
    const std::vector<InkLevels> readings = readings_of_clean_page(image, Crop::unknown);
    if (!readings.empty()) return best_reading(image, readings);
  }
  Ink rough = ink_in_part(image, whole, Crop::unknown);
  if (rough.runs.empty()) return rough;

  // A closer look has more detail, and fewer shadows and specks to mislead it.
  const int margin = 2 + std::max(rough.box.width(), rough.box.height()) / 4;
  const Box part = enlarged(rough.box, margin, factor, image);
  if (2.0 * part.width() * part.height() > image.pixels.size()) return rough;
  return ink_in_part(image, part, Crop::loose);
}

}  // namespace

Ink find_ink(const Image& image) {
  if (const std::optional<Box> sheet = find_sheet(image)) {
    Ink ink = ink_on_page(shrink(image, *sheet, 1));
    if (!ink.runs.empty()) return ink;
  }
  return ink_on_page(image);
}

}  // namespace hymm
