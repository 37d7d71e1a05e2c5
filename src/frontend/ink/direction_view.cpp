#include "frontend/ink/direction_view.h"

#include "core/numeric.h"
#include "frontend/ink/zones.h"
#include "kernels/multiply.h"
#include "kernels/picture.h"

namespace hymm {
namespace {

DirectionView::Options load_direction_options(const Record& record) {
  const DirectionView::Options options{
      .rows = record.integer("rows", 2, 512),
      .cols = record.integer("cols", 2, 512),
      .directions = record.integer("directions", 4, 32),
      .zones_down = record.integer("zones_down", 1, 64),
      .zones_across = record.integer("zones_across", 1, 128),
      .layout = static_cast<DirectionView::Layout>(record.integer("layout", 0, 1))};
  check_loaded(options.cols % kernels::kLanes == 0, "the canvas is whole vectors wide");
  return options;
}

}  // namespace

DirectionView::DirectionView(const Options& options)
    : options_(options),
      down_(transpose(zone_weights(options.rows, options.zones_down, options.zones_down))),
      across_(zone_weights(options.cols, options.zones_across,
                           kernels::padded(options.zones_across))) {}

DirectionView::DirectionView(const Record& record)
    : DirectionView(load_direction_options(record)) {}

Record DirectionView::save() const {
  Record record("ink-directions");
  record.set("rows", options_.rows).set("cols", options_.cols);
  record.set("directions", options_.directions).set("layout", static_cast<int>(options_.layout));
  record.set("zones_down", options_.zones_down).set("zones_across", options_.zones_across);
  return record;
}

int DirectionView::width() const {
  const int column = options_.zones_down * options_.directions;
  return options_.layout == Layout::pooled ? column * options_.zones_across : column;
}

Matrix DirectionView::of(const Pattern& pattern) const {
  const Matrix& picture = pattern.values;
  check_loaded(picture.rows() == options_.rows && picture.cols() == options_.cols,
               "the direction maps fit the canvas");
  Matrix planes = Matrix::uninitialized(picture.rows(), options_.directions * picture.cols());
  kernels::direction_planes(picture, options_.directions, planes);
  Matrix bands = kernels::product(down_, planes);
  bands.reshape(options_.zones_down * options_.directions, picture.cols());
  Matrix zones =
      transpose(kernels::product(bands, across_).view().col_range(0, options_.zones_across));

  normalize_amounts(zones.values());
  if (options_.layout == Layout::pooled) zones.reshape(1, width());
  return zones;
}

}  // namespace hymm
