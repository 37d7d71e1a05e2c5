#include "core/numeric.h"
#include "frontend/ink/bend_view.h"
#include "frontend/ink/contour_view.h"
#include "frontend/ink/direction_view.h"
#include "frontend/ink/ink_augmenter.h"
#include "frontend/ink/ink_front_end.h"
#include "hymm/error.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

/// Adds ink between two radii. Its level 0.35 lies on them.
Pattern with_ring(Pattern pattern, float x, float y, float inner, float outer) {
  for (int r = 0; r < 32; ++r) {
    for (int c = 0; c < 32; ++c) {
      const float radius = std::hypot(c - x, r - y);
      const float depth = std::min(outer - radius, radius - inner);
      pattern.values(r, c) += std::clamp(0.35F + depth / 3, 0.0F, 1.0F);
    }
  }
  return pattern;
}

Pattern disc(float radius) { return with_ring({Matrix(32, 32)}, 15.5F, 15.5F, -9, radius); }

TEST(Contours, OfOnePixelIsADiamond) {
  const std::vector<Contour> contours = trace_contours(matrix_of({{1}}), 0.5F);
  ASSERT_EQ(contours.size(), 1);
  std::vector<float> coordinates;
  for (const ContourPoint point : contours[0])
    coordinates.insert(coordinates.end(), {point.x, point.y});
  EXPECT_EQ(coordinates, (std::vector<float>{-0.5F, 0, 0, 0.5F, 0.5F, 0, 0, -0.5F}));
}

TEST(Contours, JoinCornersAndFindHoles) {
  EXPECT_EQ(trace_contours(matrix_of({{1, 0}, {0, 1}}), 0.5F).size(), 1);
  EXPECT_EQ(trace_contours(matrix_of({{1, 0, 1}}), 0.5F).size(), 2);
  EXPECT_EQ(
      trace_contours(matrix_of({{1, 1, 1, 1, 1}, {1, 0, 1, 0, 1}, {1, 1, 1, 1, 1}}), 0.5F).size(),
      3);
}

TEST(ContourView, GoesRoundADiscFromItsTopWithTheInkOnTheLeft) {
  const Matrix rows = ContourView(ContourView::Sweep::downward, 1).of(disc(10));
  ASSERT_EQ(rows.rows(), 63);
  EXPECT_LT(rows(0, 1), -0.58F);
  for (int i = 0; i < rows.rows(); ++i) {
    const ContourPoint at = ContourView::position_of(rows.row(i), 32, 32);
    EXPECT_NEAR(std::hypot(at.x - 15.5F, at.y - 15.5F), 10, 0.1);
    EXPECT_NEAR(rows(i, 2), (at.y - 15.5F) / 10, 0.03);
    EXPECT_NEAR(rows(i, 3), -(at.x - 15.5F) / 10, 0.03);
    EXPECT_NEAR(rows(i, 4), std::sin(0.1), 0.02);
  }
}

TEST(ContourView, PassesEveryPieceOutAndBack) {
  const Pattern colon = with_ring(with_ring({Matrix(32, 32)}, 15.5F, 7, -9, 4), 15.5F, 24, -9, 4);
  const Matrix rows = ContourView(ContourView::Sweep::downward, 1).of(colon);
  std::string halves;
  for (int i = 0; i < rows.rows(); ++i) {
    const char half = rows(i, 1) < 0 ? 't' : 'b';
    if (!halves.ends_with(half)) halves += half;
  }
  EXPECT_EQ(rows.rows(), 50);
  EXPECT_EQ(halves, "tbt");
}

TEST(DirectionView, FindsTheEdgesOfADiscFacingItsCentre) {
  const DirectionView view({32, 32, 4, 1, 2, DirectionView::Layout::columns});
  const Matrix columns = view.of(disc(10));
  ASSERT_EQ(columns.rows(), 2);
  EXPECT_EQ(argmax(columns.row(0)), 0);  // the left half darkens rightward
  EXPECT_EQ(argmax(columns.row(1)), 2);
  EXPECT_NEAR(columns(0, 1), columns(0, 3), 1e-3);
  EXPECT_THROW(view.of({Matrix(16, 16)}), Error);
}

TEST(BendView, TellsABlobFromAHole) {
  const BendView view(1.5F, 1, 1);
  const auto sharpest_turn = [&](const Pattern& pattern) {
    return argmax(view.of(pattern).row(0)) / 12;
  };
  EXPECT_EQ(sharpest_turn(disc(3)), 2);
  EXPECT_EQ(sharpest_turn(disc(14)), 1);
  const Matrix ring = view.of(with_ring({Matrix(32, 32)}, 15.5F, 15.5F, 3, 14));
  EXPECT_GT(ring(0, 0), 0.5F);
  EXPECT_EQ(view.of(disc(14))(0, 0), 0);
}

TEST(InkViews, LoadAsTheyWereSavedAndTakeAnEmptyCanvas) {
  for (const ViewPointer& view : std::vector<ViewPointer>{
           std::make_shared<ContourView>(ContourView::Sweep::rightward, 2),
           std::make_shared<DirectionView>(DirectionView::Options{32, 32, 8, 3, 4}),
           std::make_shared<BendView>(2, 3, 4)}) {
    EXPECT_EQ(load_ink_view(view->save())->of(disc(9)), view->of(disc(9)));
    const Matrix nothing = view->of({Matrix(32, 32)});
    EXPECT_EQ(nothing, Matrix(1, view->width()));
  }
}

TEST(InkAugmenter, MovesInkByTheStatedShift) {
  const InkAugmenter augmenter(32, 32, {.shift = 1.5F});
  Random random(1);
  std::vector<double> squares;
  for (int copy = 0; copy < 200; ++copy) {
    const Matrix varied = augmenter.vary(disc(5), random).pattern.values;
    double moment = 0;
    for (int i = 0; i < 32 * 32; ++i) moment += varied.values()[i] * (i % 32 - 15.5);
    squares.push_back(square(moment / (32 * 32 * mean(varied.values()))));
  }
  EXPECT_NEAR(std::sqrt(mean(squares)), 1.5, 0.2);
}

}  // namespace
}  // namespace hymm::testing
