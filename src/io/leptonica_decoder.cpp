#include <leptonica/allheaders.h>

#include <cstdlib>
#include <memory>
#include <mutex>

#include "io/ffmpeg.h"
#include "io/image.h"

namespace hymm::io {
namespace {

struct DestroyPix {
  void operator()(Pix* pix) const { pixDestroy(&pix); }
};
using OwnedPix = std::unique_ptr<Pix, DestroyPix>;

OwnedPix own_pix(Pix* pix) {
  if (!pix) reject_damaged_image();
  return OwnedPix(pix);
}

void check_stated_pixels(std::string_view bytes, Format format) {
  // For GIF and BMP, Leptonica finds the size by decoding the whole picture.
  if (format == Format::gif)
    return check_image_size(little_endian(bytes, 6, 2), little_endian(bytes, 8, 2));
  if (format == Format::bmp) {
    const std::int64_t height = static_cast<std::int32_t>(little_endian(bytes, 22, 4));
    return check_image_size(little_endian(bytes, 18, 4), std::abs(height));
  }
  int width = 0;
  int height = 0;
  pixReadHeaderMem(reinterpret_cast<const l_uint8*>(bytes.data()), bytes.size(), nullptr, &width,
                   &height, nullptr, nullptr, nullptr);
  check_image_size(width, height);
}

}  // namespace

Image decode_picture(std::string_view bytes, Format format) {
  // Leptonica prints its errors unless told not to, which it can be only for the whole process.
  static std::once_flag silenced;
  std::call_once(silenced, [] { leptSetStderrHandler([](const char* /*message*/) {}); });

  check_stated_pixels(bytes, format);
  // Leptonica drops the transparency of GIF, and refuses BMP with alpha or run lengths.
  if (format == Format::gif) return decode_with_ffmpeg(bytes, "gif");
  OwnedPix pix(pixReadMem(reinterpret_cast<const l_uint8*>(bytes.data()), bytes.size()));
  if (!pix && format == Format::bmp) return decode_with_ffmpeg(bytes, "bmp_pipe");

  if (!pix) reject_damaged_image();
  check_image_size(pixGetWidth(pix.get()), pixGetHeight(pix.get()));
  if (pixGetColormap(pix.get()))
    pix = own_pix(pixRemoveColormap(pix.get(), REMOVE_CMAP_BASED_ON_SRC));
  const bool in_colour = pixGetDepth(pix.get()) == 32;
  if (!in_colour) pix = own_pix(pixConvertTo8(pix.get(), 0));

  Image image{pixGetWidth(pix.get()), pixGetHeight(pix.get())};
  image.pixels.resize(std::size_t(image.width) * image.height);
  std::vector<std::uint8_t> alpha(in_colour && pixGetSpp(pix.get()) == 4 ? image.pixels.size() : 0);
  for (int y = 0, i = 0; y < image.height; ++y) {
    const l_uint32* row = pixGetData(pix.get()) + std::ptrdiff_t{y} * pixGetWpl(pix.get());
    for (int x = 0; x < image.width; ++x, ++i) {
      if (in_colour) {
        const auto part = [&](int shift) { return static_cast<std::uint8_t>(row[x] >> shift); };
        image.pixels[i] = luma(part(L_RED_SHIFT), part(L_GREEN_SHIFT), part(L_BLUE_SHIFT));
        if (!alpha.empty()) alpha[i] = part(L_ALPHA_SHIFT);
      } else {
        image.pixels[i] = static_cast<std::uint8_t>(row[x / 4] >> (24 - 8 * (x % 4)));
      }
    }
  }
  if (!alpha.empty()) lay_on_paper(image, alpha);
  return image;
}

}  // namespace hymm::io
