#include "frontend/ink/canvas.h"

#include <leptonica/allheaders.h>

#include <memory>

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"
#include "kernels/picture.h"

namespace hymm {
namespace {

constexpr float kSteepestShear = 1.2F;
constexpr int kLargestCanvasSide = 512;

/// Canvas offsets (u, v) from the centre lie at ink offsets (a u + slant b v, b v + rise a u).
struct Placement {
  float a = 1;
  float b = 1;
  float slant = 0;
  float rise = 0;
};

Placement place(const Canvas& canvas, const InkShape& shape) {
  Placement at;
  // A dash has no slant to speak of, nor a bar a baseline: the other variance damps the estimate.
  if (canvas.shear == Canvas::Shear::slant) {
    at.slant =
        std::clamp(shape.xy / (shape.yy + 0.05F * shape.xx), -kSteepestShear, kSteepestShear);
  } else if (canvas.shear == Canvas::Shear::baseline) {
    at.rise = std::clamp(shape.xy / (shape.xx + 0.05F * shape.yy), -kSteepestShear, kSteepestShear);
  }
  const float xx = shape.xx - 2 * at.slant * shape.xy + square(at.slant) * shape.yy;
  const float yy = shape.yy - 2 * at.rise * shape.xy + square(at.rise) * shape.xx;
  const float a = canvas.deviations * std::sqrt(xx) / canvas.cols;
  const float b = canvas.deviations * std::sqrt(yy) / canvas.rows;
  const float larger = std::max(a, b);
  // A straight stroke is as wide as its pen, which says nothing about its shape.
  const auto relaxed = [&](float step) {
    return larger * std::pow(std::max(step / larger, 0.2F), 1 - canvas.proportion);
  };
  at.a = relaxed(a);
  at.b = relaxed(b);
  return at;
}

/// The ink's box, averaged over cells of `across` by `down` pixels, in a frame of empty cells.
Matrix gather_cells(const Ink& ink, int across, int down) {
  Matrix cells(divide_up(ink.box.height(), down) + 2, divide_up(ink.box.width(), across) + 2);
  std::vector<int> cell_of(ink.box.width());
  for (int x = 0; x < length(cell_of); ++x) cell_of[x] = 1 + x / across;
  const float share = 1.0F / (across * down);
  const float* coverage = ink.coverage.data();
  for (const InkRun& run : ink.runs) {
    const std::span<float> row = cells.row(1 + (run.y - ink.box.top) / down);
    for (int x = run.first; x < run.end; ++x) row[cell_of[x - ink.box.left]] += share * *coverage++;
  }
  return cells;
}

Matrix resample(const Ink& ink, const InkShape& shape, Placement at, int rows, int cols) {
  // Cells about as large as the canvas's pixels keep thin strokes from slipping between samples.
  const int across = std::max(1, static_cast<int>(at.a + 0.7F));
  const int down = std::max(1, static_cast<int>(at.b + 0.7F));
  const float centre_x = (shape.x - ink.box.left + 0.5F) / across + 0.5F;
  const float centre_y = (shape.y - ink.box.top + 0.5F) / down + 0.5F;
  Matrix xs = Matrix::uninitialized(rows, cols);
  Matrix ys = Matrix::uninitialized(rows, cols);
  for (int r = 0; r < rows; ++r) {
    const float v = at.b * (r - 0.5F * (rows - 1));
    const float u = at.a * -0.5F * (cols - 1);
    const float x = centre_x + (u + at.slant * v) / across;
    const float y = centre_y + (v + at.rise * u) / down;
    for (int c = 0; c < cols; ++c) {
      xs(r, c) = x + c * (at.a / across);
      ys(r, c) = y + c * (at.rise * at.a / down);
    }
  }
  Matrix picture = Matrix::uninitialized(rows, cols);
  kernels::sample_picture(gather_cells(ink, across, down), xs.values(), ys.values(),
                          picture.values());
  return picture;
}

Matrix skeleton_of(Matrix picture) {
  using OwnedPix = std::unique_ptr<Pix, void (*)(Pix*)>;
  const auto destroy = [](Pix* pix) { pixDestroy(&pix); };
  const OwnedPix strokes(pixCreate(picture.cols(), picture.rows(), 1), destroy);
  if (!strokes) throw std::bad_alloc();
  for (int y = 0; y < picture.rows(); ++y) {
    for (int x = 0; x < picture.cols(); ++x) pixSetPixel(strokes.get(), x, y, picture(y, x) > 0.3F);
  }
  const OwnedPix thinned(pixThinConnected(strokes.get(), L_THIN_FG, 8, 0), destroy);
  if (!thinned) throw std::bad_alloc();
  for (int y = 0; y < picture.rows(); ++y) {
    for (int x = 0; x < picture.cols(); ++x) {
      l_uint32 set = 0;
      pixGetPixel(thinned.get(), x, y, &set);
      picture(y, x) = set;
    }
  }
  return picture;
}

/// A stroke of width w has the variance w^2 / 12 across it.
void widen_to(Matrix& picture, float from, float to) {
  if (from < to) widen_strokes(picture, (square(to) - square(from)) / 12, to / from);
}

}  // namespace

InkShape::InkShape(const Ink& ink) {
  double mass = 0;
  double sum_x = 0;
  double sum_y = 0;
  double sum_xx = 0;
  double sum_xy = 0;
  double sum_yy = 0;
  const float* coverage = ink.coverage.data();
  for (const InkRun& run : ink.runs) {
    double run_mass = 0;
    double run_x = 0;
    for (int column = run.first; column < run.end; ++column, ++coverage) {
      const double moment = static_cast<double>(*coverage) * column;
      run_mass += *coverage;
      run_x += moment;
      sum_xx += moment * column;
    }
    mass += run_mass;
    sum_x += run_x;
    sum_y += run_mass * run.y;
    sum_xy += run_x * run.y;
    sum_yy += run_mass * run.y * run.y;
  }
  constexpr double kPixelVariance = 1.0 / 12;
  x = sum_x / mass;
  y = sum_y / mass;
  xx = sum_xx / mass - square(sum_x / mass) + kPixelVariance;
  xy = sum_xy / mass - sum_x / mass * sum_y / mass;
  yy = sum_yy / mass - square(sum_y / mass) + kPixelVariance;
  pen = 2 * mass / ink.outline;
}

float InkShape::radius() const { return std::sqrt(xx + yy); }

Canvas Canvas::load(const Record& record) {
  const Canvas canvas{.rows = record.integer("rows", 2, kLargestCanvasSide),
                      .cols = record.integer("cols", 2, kLargestCanvasSide),
                      .shear = static_cast<Shear>(record.integer("shear", 0, 2)),
                      .deviations = static_cast<float>(record.number("deviations", 1, 20)),
                      .proportion = static_cast<float>(record.number("proportion", 0, 1)),
                      .pen = static_cast<float>(record.number("pen", 0, 10)),
                      .thin = record.flag("thin")};
  return canvas;
}

Record Canvas::save() const {
  Record record("canvas");
  record.set("rows", rows).set("cols", cols).set("shear", static_cast<int>(shear));
  record.set("deviations", deviations).set("proportion", proportion);
  record.set("pen", pen).set("thin", thin ? 1 : 0);
  return record;
}

float Canvas::pen_of(const InkShape& shape) const {
  const Placement at = place(*this, shape);
  return shape.pen / std::sqrt(at.a * at.b);
}

Matrix Canvas::draw(const Ink& ink, const InkShape& shape) const {
  Matrix picture = resample(ink, shape, place(*this, shape), rows, cols);
  widen_to(picture, pen_of(shape), pen);
  if (!thin) return picture;
  picture = skeleton_of(std::move(picture));
  widen_to(picture, 1, pen);
  return picture;
}

void widen_strokes(Matrix& picture, float variance, float gain) {
  // The rows are blurred as one long line: little ink lies at the sides to leak across.
  const float side = std::min(variance / 2, 1.0F / 3);
  for (const int step : {1, picture.cols()}) {
    const Matrix before = picture;
    const std::size_t overlap = picture.size() - step;
    kernels::scale_in_place(picture.values(), 1 - 2 * side);
    kernels::add_scaled(before.values().first(overlap), side, picture.values().last(overlap));
    kernels::add_scaled(before.values().last(overlap), side, picture.values().first(overlap));
  }
  for (float& value : picture.values()) value = std::min(gain * value, 1.0F);
}

}  // namespace hymm
