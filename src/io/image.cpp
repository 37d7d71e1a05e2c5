#include "io/image.h"

#include <libexif/exif-data.h>

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>

#include "core/fail.h"
#include "core/limits.h"

namespace hymm::io {
namespace {

/// From 1, which is upright, to 8.
int exif_orientation(std::string_view exif) {
  const std::string block = std::string("Exif\0\0", 6).append(exif);
  const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()),
      exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

/// The grey to put behind a picture.
int paper_for(const Image& image, std::span<const std::uint8_t> alpha, int strongest) {
  std::array<std::int64_t, 256> counts{};  // of the greys of the most opaque pixels
  int left = image.width;
  int right = 0;
  int top = image.height;
  int bottom = 0;
  for (int y = 0, i = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x, ++i) {
      if (alpha[i] * 8 < strongest * 7) continue;
      ++counts[image.pixels[i]];
      left = std::min(left, x);
      right = std::max(right, x + 1);
      top = std::min(top, y);
      bottom = y + 1;
    }
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  const std::int64_t solid = counts.back();
  const auto grey_at = [&](std::int64_t rank) {
    return static_cast<int>(std::ranges::upper_bound(counts, rank) - counts.begin());
  };
  const int usual = grey_at(solid / 2);
  // A cut-out of a page has paper of its own, which goes on past its edge.
  const bool has_contrast = grey_at(solid - 1) - grey_at(0) > 64;
  const bool is_sheet = solid * 3 > std::int64_t{right - left} * (bottom - top) * 2;
  if (has_contrast && is_sheet) return usual;
  return usual < 160 ? 255 : 0;
}

}  // namespace

void check_image_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) reject_damaged_image();
  if (std::max(width, height) > limits::kImageSide || width * height > limits::kPixels) {
    fail("is {} by {} pixels, past the limit of {} megapixels or {} a side; scale it down", width,
         height, limits::kPixels / 1'000'000, limits::kImageSide);
  }
}

void reject_damaged_image() {
  fail("is cut short, damaged, or a kind of picture that cannot be read; save it again as PNG");
}

void lay_on_paper(Image& image, std::span<const std::uint8_t> alpha) {
  const auto [faintest, strongest] = std::ranges::minmax(alpha);
  // An alpha channel of one value draws nothing; some writers leave it all 0.
  if (faintest == strongest) return;
  const int paper = paper_for(image, alpha, strongest);
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    const int mixed = image.pixels[i] * alpha[i] + paper * (255 - alpha[i]);
    image.pixels[i] = static_cast<std::uint8_t>((mixed + 127) / 255);
  }
}

Image turn_upright(Image image, std::string_view exif) {
  const int orientation = exif.empty() ? 1 : exif_orientation(exif);
  if (orientation < 2 || orientation > 8) return image;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;

  Image upright{transposed ? image.height : image.width, transposed ? image.width : image.height,
                std::vector<std::uint8_t>(image.pixels.size())};
  const int along_row = from_right ? -1 : 1;
  const int down_column = from_bottom ? -image.width : image.width;
  const int corner =
      (from_right ? image.width - 1 : 0) + (from_bottom ? (image.height - 1) * image.width : 0);
  const int x_step = transposed ? down_column : along_row;
  const int y_step = transposed ? along_row : down_column;
  constexpr int kStrip = 64;  // columns at a time, so that a transposition stays in the cache
  for (int first = 0; first < upright.width; first += kStrip) {
    const int last = std::min(first + kStrip, upright.width);
    for (int y = 0; y < upright.height; ++y) {
      for (int x = first; x < last; ++x) {
        upright.pixels[y * upright.width + x] = image.pixels[corner + x * x_step + y * y_step];
      }
    }
  }
  return upright;
}

}  // namespace hymm::io
