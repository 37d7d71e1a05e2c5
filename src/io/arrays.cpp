#include "hymm/arrays.h"

#include <cmath>

#include "core/fail.h"
#include "core/limits.h"
#include "core/numeric.h"
#include "io/audio.h"
#include "io/image.h"
#include "io/series_builder.h"

namespace hymm {
namespace {

class ArrayDecoder final : public io::SoundDecoder {
 public:
  ArrayDecoder(MatrixView frames, int rate) : rest_(frames) {
    set_header({rate, frames.cols, frames.rows});
  }

  std::span<const float> next() override {
    const int count = rest_.stride == rest_.cols ? kBlock : 1;
    const MatrixView block = rest_.row_range(0, std::min(rest_.rows, count));
    rest_ = rest_.row_range(block.rows, rest_.rows - block.rows);
    return {block.data, static_cast<std::size_t>(block.rows) * block.cols};
  }

 private:
  MatrixView rest_;
};

Image grey_image(int width, int height, int channels, std::span<const std::uint8_t> pixels) {
  io::check_image_size(width, height);
  const std::size_t count = static_cast<std::size_t>(width) * height;
  if (channels < 1 || channels > 4 || pixels.size() != count * channels) {
    fail("it is not rows of pixels with 1 to 4 channels each; put the channels last");
  }
  if (channels == 1) return {width, height, {pixels.begin(), pixels.end()}};
  Image image{width, height, std::vector<std::uint8_t>(count)};
  std::vector<std::uint8_t> alpha(channels == 3 ? 0 : count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t* pixel = &pixels[i * channels];
    image.pixels[i] = channels == 2 ? pixel[0] : io::luma(pixel[0], pixel[1], pixel[2]);
    if (!alpha.empty()) alpha[i] = pixel[channels - 1];
  }
  if (!alpha.empty()) io::lay_on_paper(image, alpha);
  return image;
}

}  // namespace

Audio make_audio(MatrixView frames, int rate, std::string_view name) {
  return naming(name, [&] {
    ArrayDecoder decoder(frames, rate);
    return io::read_all(decoder);
  });
}

Image make_image(int width, int height, int channels, std::span<const std::uint8_t> pixels,
                 std::string_view name) {
  return naming(name, [&] { return grey_image(width, height, channels, pixels); });
}

Series make_series(MatrixView steps, double rate, std::string_view name) {
  if (steps.cols < 1 || steps.cols > limits::kChannels) {
    fail("{}: it has {} channels, outside 1 to {}; give a row per step", name, steps.cols,
         limits::kChannels);
  }
  if (!(rate >= 0) || std::isinf(rate)) fail("{}: its rate is {}; correct it", name, rate);
  io::SeriesBuilder builder(name, steps.cols);
  for (int t = 0; t < steps.rows; ++t) {
    if (std::ranges::any_of(steps.row(t), [](float value) { return std::isinf(value); })) {
      fail("{}: step {} is infinite or beyond 3e38; correct it", name, t);
    }
    builder.add(t, steps.row(t), t + 1);
  }
  return std::move(builder).finish(0, rate);
}

}  // namespace hymm
