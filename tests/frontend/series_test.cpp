#include <gmock/gmock.h>

#include "frontend/series/convolution_view.h"
#include "frontend/series/series_augmenter.h"
#include "frontend/series/series_front_end.h"
#include "frontend/series/stroke.h"
#include "frontend/series/stroke_map_view.h"
#include "frontend/series/views.h"
#include "hymm/error.h"
#include "support/matrices.h"
#include "support/movements.h"

namespace hymm::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

SeriesFrontEnd suited_to(const Series& series, InputKind kind = InputKind::series) {
  const std::vector<std::shared_ptr<const Signal>> sample{std::make_shared<Signal>(series)};
  return {sample, {.input = kind}};
}

Series any_movement(int rows = 50, int channels = 3, int kind = 0) {
  Random random(1);
  return movement_of(kind, random, rows, channels);
}

TEST(SeriesFrontEnd, MatchesColumnsByNameInAnyOrderAndCase) {
  const Series series{matrix_of({{1, 2}, {3, 4}}), {"ax", "ay"}};
  const SeriesFrontEnd front_end = suited_to(series);
  const Series shuffled{matrix_of({{2, 9, 1}, {4, 9, 3}}), {"AY", "battery", "Ax"}};
  EXPECT_EQ(front_end.extract(shuffled).values, series.values);
  EXPECT_EQ(front_end.extract(Series{series.values}).values, series.values);
  const auto refusal = [&](const Series& other) { return [=] { front_end.extract(other); }; };
  EXPECT_THAT(refusal({series.values, {"ax", "az"}}), ThrowsMessage<Error>(HasSubstr("\"ay\"")));
  EXPECT_THAT(refusal({shuffled.values}), ThrowsMessage<Error>(HasSubstr("3 channels")));
}

TEST(SeriesFrontEnd, MatchesRepeatedNamesInTheirOrder) {
  const std::vector<std::string> model = {"a", "a", "b"};
  const std::vector<std::string> table = {"b", "a", "a"};
  EXPECT_THAT(ChannelLayout(model, 3).columns_in(table, 3), ElementsAre(1, 2, 0));
}

TEST(SeriesFrontEnd, ResamplesAnotherRate) {
  Series slow = any_movement(100);
  Series fast = any_movement(400);
  slow.rate = 50;
  fast.rate = 200;
  const Pattern pattern = suited_to(slow).extract(fast);
  EXPECT_EQ(steps_of(pattern), 100);
  EXPECT_TRUE(near(pattern.values, slow.values, 0.02));
}

TEST(SeriesFrontEnd, PoolsALongSeriesAndKeepsItsVibration) {
  Series series{Matrix(10'240, 1)};
  for (int r = 0; r < series.values.rows(); ++r) series.values(r, 0) = r % 2 == 0 ? 7 : 3;
  const Pattern pattern = suited_to(series).extract(series);
  EXPECT_EQ(steps_of(pattern), 10'240);
  ASSERT_EQ(pattern.values.rows(), 512);
  EXPECT_TRUE(near(as_row(pattern.values.row(100)), matrix_of({{5, 2}}), 1e-4));
}

TEST(SeriesFrontEnd, DropsPadding) {
  const Series series = any_movement(32);
  std::vector<int> rows = indices(32);
  rows.resize(200, 31);
  EXPECT_EQ(steps_of(suited_to(series).extract(Series{select_rows(series.values, rows)})), 34);
}

TEST(SeriesFrontEnd, RefusesWhatIsNoSeriesOfNumbers) {
  Series series = any_movement();
  const SeriesFrontEnd front_end = suited_to(series);
  for (const float value : {NAN, INFINITY, -1e30F}) {
    series.values(6, 1) = value;
    EXPECT_THAT([&] { front_end.extract(series); }, ThrowsMessage<Error>(HasSubstr("step 7")));
  }
  EXPECT_THROW(front_end.extract(Series{Matrix(0, 3)}), Error);
  EXPECT_THROW(front_end.extract(Series{Matrix(4, 3), {"one name"}}), Error);
  EXPECT_THROW(front_end.extract(Audio{}), Error);
  EXPECT_THROW(suited_to(any_movement(50, 1), InputKind::pen), Error);
}

TEST(SeriesFrontEnd, TakesRestForBlankUnlessAnExampleRests) {
  const Series moving = any_movement();
  Series resting = moving;
  for (float& value : resting.values.values()) value = 9.8F + value / 50;
  const SeriesFrontEnd front_end = suited_to(moving);
  std::vector<Pattern> training = {front_end.extract(moving)};
  const FrontEndPointer loaded = load_front_end(front_end.refined(training)->save());
  EXPECT_TRUE(loaded->extract(resting).blank);
  EXPECT_FALSE(loaded->extract(moving).blank);
  training.push_back(front_end.extract(resting));
  EXPECT_FALSE(front_end.refined(training)->extract(resting).blank);
}

TEST(PenFrontEnd, FreesAStrokeOfPositionAndSize) {
  const Series stroke{any_movement().values, {"pressure", "y", "x"}};
  Series moved = stroke;
  for (int r = 0; r < moved.values.rows(); ++r) {
    for (const int c : {1, 2}) moved.values(r, c) = 300 * moved.values(r, c) + 1000 * c;
  }
  const SeriesFrontEnd front_end = suited_to(stroke, InputKind::pen);
  EXPECT_THAT(front_end.layout().names(), ElementsAre("x", "y", "pressure"));
  EXPECT_TRUE(near(front_end.extract(moved).values, front_end.extract(stroke).values, 1e-4));
  EXPECT_TRUE(front_end.extract(Series{Matrix(20, 3, 5)}).blank);
}

TEST(PenFrontEnd, GivesALineTheRadiusOfARodWhereverThePenRests) {
  Matrix line = matrix_of({{0, 4}, {0, 4}, {0, 4}, {1, 4}, {6, 4}});
  ASSERT_TRUE(free_of_position_and_size(line));
  EXPECT_NEAR(line(0, 0), -std::sqrt(3), 1e-6);
  EXPECT_NEAR(line(4, 0), std::sqrt(3), 1e-6);
  EXPECT_EQ(line(4, 1), 0);
}

TEST(PenFrontEnd, FindsLiftsFromJumpsAndFromTheDownColumn) {
  const Matrix stroke =
      matrix_of({{0, 0, 0}, {1, 0, 1}, {2, 0, 1}, {2, 9, 1}, {3, 9, 1}, {4, 9, 1}});
  const auto ink = [&](std::optional<int> down) {
    return Matrix(transpose(with_ink(stroke, down)).view().row_range(3, 1));
  };
  EXPECT_EQ(ink(std::nullopt), matrix_of({{1, 1, 0, 0, 1, 1}}));
  EXPECT_EQ(ink(2), matrix_of({{0, 1, 0, 0, 1, 1}}));
}

TEST(SeriesViews, TakeMoreStepsForFasterMovements) {
  const auto steps_for = [](int cycles) {
    Pattern pattern{Matrix(500, 1), {500}};
    for (int r = 0; r < 500; ++r) pattern.values(r, 0) = std::sin(6.283F * cycles * r / 500);
    return steps_to_resolve({&pattern, 1});
  };
  EXPECT_EQ(steps_for(3), 64);
  EXPECT_EQ(steps_for(30), 128);
  EXPECT_EQ(steps_for(70), 256);
}

TEST(SeriesViews, AreFiniteAndSurviveSavingAtAnyLength) {
  using enum FrameView::Feature;
  const SeriesFrontEnd front_end = suited_to(any_movement(), InputKind::pen);
  std::vector<Pattern> patterns = {front_end.placeholder()};
  for (const int rows : {1, 2, 3, 50, 4000})
    patterns.push_back(front_end.extract(any_movement(rows)));
  const FrameView frames(
      {24, {level, shape, slope, drift, effort, duration, speed, heading, turn}, 0.5F, 1},
      patterns);
  const ConvolutionView convolutions(frames, 16, patterns, Random(1));
  const StrokeMapView maps(4);
  Random random(2);
  for (int i = 0; i < 6; ++i) {
    patterns.push_back(make_pen_augmenter()->vary(patterns[i], random).pattern);
    patterns.push_back(make_series_augmenter(patterns)->vary(patterns[i], random).pattern);
  }
  for (const View* view : std::initializer_list<const View*>{&frames, &convolutions, &maps}) {
    const ViewPointer loaded = load_view(view->save());
    for (const Pattern& pattern : patterns) {
      const Matrix features = view->of(pattern);
      EXPECT_EQ(features.cols(), view->width());
      EXPECT_TRUE(all_finite(features.values()));
      EXPECT_EQ(loaded->of(pattern), features);
    }
    EXPECT_THROW(loaded->of({Matrix(5, 1), {5}}), Error);
  }
}

}  // namespace
}  // namespace hymm::testing
