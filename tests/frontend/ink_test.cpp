#include "frontend/ink/ink.h"

#include "core/numeric.h"
#include "frontend/ink/canvas.h"
#include "frontend/ink/ink_front_end.h"
#include "hymm/error.h"
#include "kernels/elementwise.h"
#include "support/matrices.h"
#include "support/pages.h"

namespace hymm::testing {
namespace {

const std::vector<Stroke> kTwo = {{0.2F, 0.2F, 0.5F, 0, 0.8F, 0.3F, 0.2F, 1, 0.9F, 1}};
const std::vector<Stroke> kFour = {{0.7F, 1, 0.7F, 0, 0.1F, 0.65F, 0.9F, 0.65F}};

FrontEndPointer front_end_for(const Image& image, const TrainOptions& options = {}) {
  return make_ink_front_end(std::array{std::make_shared<const Signal>(image)}, options);
}

Image inverted(Image image) {
  for (std::uint8_t& pixel : image.pixels) pixel = 255 - pixel;
  return image;
}

Image on_dark_table(const Image& page, int margin) {
  Image table{page.width + 2 * margin, page.height + 2 * margin, {}};
  table.pixels.assign(table.width * table.height, 30);
  for (int y = 0; y < page.height; ++y) {
    std::copy_n(&page.pixels[y * page.width], page.width,
                &table.pixels[(y + margin) * table.width + margin]);
  }
  return table;
}

/// The cosine between two canvases.
float likeness(const Image& a, const Image& b, const TrainOptions& options = {}) {
  const FrontEndPointer front_end = front_end_for(a, options);
  const Matrix x = front_end->extract(a).values;
  const Matrix y = front_end->extract(b).values;
  return kernels::dot(x.values(), y.values()) /
         std::sqrt(kernels::dot(x.values(), x.values()) * kernels::dot(y.values(), y.values()));
}

TEST(InkFrontEnd, SeesTheSameCharacterHoweverItWasCaptured) {
  const Image plain = draw_strokes(kTwo);
  const Image tight = draw_strokes(kTwo, {33, 45, -6, 2, 40, 4});
  const Image shaded = photographed(draw_strokes(kTwo, {200, 150, 30, 20, 90, 9}), Random(1));
  const std::vector<std::pair<std::string, Image>> captures = {
      {"inverted", inverted(plain)},
      {"small", draw_strokes(kTwo, {20, 20, 3, 3, 14, 1.5F})},
      {"enlarged and off-centre", draw_strokes(kTwo, {600, 400, 300, 20, 240, 24})},
      {"thin pen", draw_strokes(kTwo, {300, 300, 20, 20, 240, 2})},
      {"tight crop", tight},
      {"inverted tight crop", inverted(tight)},
      {"shaded", shaded},
      {"in a frame", on_dark_table(plain, 2)},
      {"on a table", on_dark_table(shaded, 50)},
      {"chalk", inverted(shaded)},
      {"photo", photographed(draw_strokes(kTwo, {2000, 1500, 700, 900, 300, 5}), Random(2))}};
  for (const auto& [name, image] : captures) EXPECT_GT(likeness(plain, image), 0.92) << name;
  EXPECT_LT(likeness(plain, draw_strokes(kFour)), 0.6);
}

TEST(InkFrontEnd, RemovesSlantUnlessToldNotTo) {
  std::vector<Stroke> leaning = kFour;
  for (int i = 0; i < length(leaning[0]); i += 2)
    leaning[0][i] += 0.5F * (0.5F - leaning[0][i + 1]);
  EXPECT_GT(likeness(draw_strokes(kFour), draw_strokes(leaning)), 0.95);
  EXPECT_LT(likeness(draw_strokes(kFour), draw_strokes(leaning), {.ink = {.straighten = false}}),
            0.8);
}

TEST(InkFrontEnd, ThinningEvensOutAThickPen) {
  const Image thick = draw_strokes(kTwo, {.pen = 10});
  const auto ink_of = [&](bool thin) {
    return kernels::sum(
        front_end_for(thick, {.ink = {.thin = thin}})->extract(thick).values.values());
  };
  EXPECT_LT(ink_of(true), 0.5 * ink_of(false));
  EXPECT_GT(likeness(draw_strokes(kTwo), thick, {.ink = {.thin = true}}), 0.7);
}

TEST(FindInk, KeepsDotsAndLiftedStrokesButNotSpecks) {
  const Page page{400, 300, 150, 100, 80, 5};
  const auto pieces = [&](const std::vector<Stroke>& strokes) {
    return find_ink(photographed(draw_strokes(strokes, page), Random(3))).pieces;
  };
  EXPECT_EQ(pieces(kTwo), 1);
  EXPECT_EQ(pieces({{0.5F, 0.35F, 0.5F, 1}, {0.5F, 0}}), 2);
  EXPECT_EQ(pieces({{0, 0.3F, 1, 0.3F}, {0, 0.7F, 1, 0.7F}}), 2);
  EXPECT_EQ(
      pieces(
          {{0, 0.5F, 0.1F, 0.8F, 0.9F, 0.8F, 1, 0.5F}, {0.35F, 0.4F}, {0.65F, 0.4F}, {0.5F, 0.2F}}),
      4);
  EXPECT_EQ(pieces({{0.5F, 0, 0.5F, 1}, {2.8F, -1}}), 1);
}

TEST(FindInk, ReadsATightCropOfAnUprightStroke) {
  const Image bar = draw_strokes({{0, 0, 0.05F, 1}}, {8, 44, 2.5F, 2, 40, 6});
  for (const Image& image : {bar, inverted(bar)}) EXPECT_GT(find_ink(image).coverage.size(), 220);
}

TEST(FindInk, MeasuresARing) {
  Stroke ring;
  for (int i = 0; i <= 60; ++i) {
    ring.insert(ring.end(),
                {0.5F + 0.5F * std::cos(i * 0.10472F), 0.5F + 0.5F * std::sin(i * 0.10472F)});
  }
  const Ink ink = find_ink(draw_strokes({ring}, {200, 200, 40, 20, 120, 8}));
  const InkShape shape(ink);
  EXPECT_NEAR(shape.x, 100, 0.1);
  EXPECT_NEAR(shape.y, 80, 0.1);
  EXPECT_NEAR(shape.radius(), 60, 0.5);
  EXPECT_NEAR(shape.pen, 8, 0.5);
  EXPECT_NEAR(ink.outline, 2 * 377, 10);
}

TEST(InkFrontEnd, FlagsBlankPages) {
  const FrontEndPointer front_end = front_end_for(draw_strokes(kTwo));
  const Image white = draw_strokes({}, {300, 200});
  Image noise = white;
  Random random(4);
  for (std::uint8_t& pixel : noise.pixels)
    pixel = std::clamp(128 + 25 * random.normal(), 0.F, 255.F);
  Image dusty = white;
  for (int i = 0; i < 20; ++i) dusty.pixels[random.below(length(dusty.pixels))] = 0;
  Image lamplit = white;
  for (int i = 0; i < length(lamplit.pixels); ++i) {
    lamplit.pixels[i] = 220 - std::hypot(i % 300 - 150, i / 300 - 100) / 3;
  }
  int page = 0;
  for (const Image& blank : {white, inverted(white), photographed(white, random), noise, dusty,
                             lamplit, Image{1, 1, {0}}}) {
    EXPECT_TRUE(front_end->extract(blank).blank) << page++;
  }
  EXPECT_FALSE(front_end->extract(draw_strokes({{0.5F, 0.5F}}, {.pen = 8})).blank);
}

TEST(InkFrontEnd, GivesFinitePatternsForAnyPixels) {
  Random random(5);
  for (const InputKind kind : {InputKind::character, InputKind::signature}) {
    const FrontEndPointer front_end = front_end_for(draw_strokes(kTwo), {.input = kind});
    const ViewPointer view = front_end->sequence_view({}, {});
    for (int trial = 0; trial < 150; ++trial) {
      const int long_side = 1 + random.below(trial % 10 == 0 ? 3000 : 30);
      const int short_side = 1 + random.below(12);
      Image image{trial % 3 == 0 ? long_side : short_side, trial % 3 == 0 ? short_side : long_side};
      const float share = random.uniform();
      const int grain = trial % 2 == 0 ? 1 : 100;
      for (int i = 0; i < long_side * short_side; ++i) {
        image.pixels.push_back((random.chance(share) ? 150 : 0) + random.below(grain));
      }
      const Pattern pattern = front_end->extract(image);
      ASSERT_TRUE(all_finite(pattern.values.values()) && all_finite(pattern.traits)) << trial;
      ASSERT_TRUE(all_finite(view->of(pattern).values())) << trial;
    }
  }
}

TEST(InkFrontEnd, TellsSignaturesFromCharactersUnlessTold) {
  const Image signature = draw_strokes({scribble(20, Random(6))}, {240, 240, 20, 20, 200, 2});
  EXPECT_EQ(front_end_for(signature)->kind(), InputKind::signature);
  EXPECT_EQ(front_end_for(draw_strokes(kTwo))->kind(), InputKind::character);
  EXPECT_EQ(front_end_for(signature, {.input = InputKind::character})->kind(),
            InputKind::character);
}

TEST(InkFrontEnd, ASignaturesTraitsDoNotDependOnTheResolution) {
  const auto at = [](int seed, float zoom) {
    const int side = nearest_int(240 * zoom);
    return draw_strokes({scribble(20, Random(seed))},
                        {side, side, 20 * zoom, 20 * zoom, 200 * zoom, 3 * zoom});
  };
  const FrontEndPointer front_end = load_ink_front_end(front_end_for(at(6, 1))->save());
  const ViewPointer view = signature_texture_view();
  const ViewPointer loaded = load_ink_view(view->save());
  const auto distance_to = [&](const Image& other) {
    Matrix difference = loaded->of(front_end->extract(at(6, 1.5F)));
    kernels::add_scaled(view->of(front_end->extract(other)).values(), -1, difference.values());
    return kernels::dot(difference.values(), difference.values());
  };
  EXPECT_LT(2 * distance_to(at(6, 3)), distance_to(at(7, 1.5F)));
}

TEST(InkFrontEnd, RefusesOtherSignals) {
  EXPECT_THROW(front_end_for(draw_strokes(kTwo))->extract(Audio{{0.0F}, 8000}), Error);
}

}  // namespace
}  // namespace hymm::testing
