#include "support/pages.h"

#include "core/numeric.h"

namespace hymm::testing {
namespace {

void draw_segment(Image& image, float x0, float y0, float x1, float y1, float pen) {
  const auto first = [&](float a, float b) { return std::max<int>(0, std::min(a, b) - pen); };
  const auto end = [&](float a, float b, int size) {
    return std::min<int>(size, std::max(a, b) + pen + 1);
  };
  const float span = square(x1 - x0) + square(y1 - y0) + 1e-6F;
  for (int y = first(y0, y1); y < end(y0, y1, image.height); ++y) {
    for (int x = first(x0, x1); x < end(x0, x1, image.width); ++x) {
      const float t = std::clamp(((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / span, 0.0F, 1.0F);
      const float away = std::sqrt(square(x0 + t * (x1 - x0) - x) + square(y0 + t * (y1 - y0) - y));
      std::uint8_t& pixel = image.pixels[y * image.width + x];
      pixel = std::clamp<float>(255 * (away - pen / 2 + 0.5F), 0, pixel);
    }
  }
}

}  // namespace

Image draw_strokes(const std::vector<Stroke>& strokes, const Page& page) {
  Image image{page.width, page.height, {}};
  image.pixels.assign(page.width * page.height, 255);
  for (const Stroke& stroke : strokes) {
    for (int i = 0; i < length(stroke); i += 2) {
      const int before = std::max(0, i - 2);
      draw_segment(image, page.left + page.size * stroke[before],
                   page.top + page.size * stroke[before + 1], page.left + page.size * stroke[i],
                   page.top + page.size * stroke[i + 1], page.pen);
    }
  }
  return image;
}

Image photographed(Image page, Random random) {
  for (int speck = 0; speck < 30; ++speck) page.pixels[random.below(length(page.pixels))] = 0;
  for (int y = 0; y < page.height; ++y) {
    for (int x = 0; x < page.width; ++x) {
      const float across = static_cast<float>(x) / page.width + 0.4F * y / page.height;
      const float light = (across > 0.6F ? 0.5F : 0.8F) - 0.05F * across;
      std::uint8_t& pixel = page.pixels[y * page.width + x];
      pixel = light * (60 + 0.75F * pixel) + random.uniform(-5, 5);
    }
  }
  return page;
}

Stroke scribble(int points, Random random) {
  Stroke stroke(2 * points);
  for (float& coordinate : stroke) coordinate = random.uniform();
  return stroke;
}

Stroke shaken(Stroke stroke, float amount, Random& random) {
  for (float& coordinate : stroke) coordinate += amount * random.normal();
  return stroke;
}

}  // namespace hymm::testing
