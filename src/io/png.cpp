// Leptonica reads PNG through libpng too, but slowly, and lets it print its complaints.
#include <png.h>

#include <array>
#include <cstring>

#include "core/fail.h"
#include "hymm/files.h"
#include "io/image.h"

namespace hymm {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes) : rest_(bytes) {
    const auto jump = [](png_structp png, const char*) { png_longjmp(png, 1); };
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, jump,
                                  [](png_structp, const char*) {});
    info_ = png_create_info_struct(png_);
    if (!info_) throw std::bad_alloc();
    png_set_read_fn(png_, this, [](png_structp png, png_bytep to, std::size_t size) {
      std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
      if (size > rest.size()) png_error(png, "cut short");
      rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), size));
    });
  }
  PngReader(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image read() {
    guard([this] {
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);  // each chunk has its CRC
      png_read_info(png_, info_);
    });
    const std::uint32_t width = png_get_image_width(png_, info_);
    const std::uint32_t height = png_get_image_height(png_, info_);
    io::check_image_size(width, height);
    Image image{static_cast<int>(width), static_cast<int>(height)};
    image.pixels.resize(std::size_t{width} * height);

    const bool is_bilevel = png_get_bit_depth(png_, info_) == 1 &&
                            png_get_color_type(png_, info_) == PNG_COLOR_TYPE_GRAY &&
                            png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE &&
                            png_get_valid(png_, info_, PNG_INFO_tRNS) == 0;
    if (is_bilevel) {
      read_bits(image);
    } else {
      read_greys(image);
    }
    png_bytep exif = nullptr;
    png_uint_32 exif_size = 0;
    png_get_eXIf_1(png_, info_, &exif_size, &exif);
    return io::turn_upright(std::move(image), {reinterpret_cast<const char*>(exif), exif_size});
  }

 private:
  template <class Calls>
  void guard(Calls calls) {
    io::guard_jumps(png_jmpbuf(png_), calls);
  }

  void read_rows(std::uint8_t* to, std::size_t stride, int height, int passes) {
    guard([&] {
      for (int row = 0; row < passes * height; ++row) {
        png_read_row(png_, to + row % height * stride, nullptr);
      }
    });
  }

  /// Scans are often one bit a pixel. libpng would widen them a bit at a time, and this takes
  /// eight.
  void read_bits(Image& image) {
    static constexpr auto kPixelsOfByte = [] {
      std::array<std::array<std::uint8_t, 8>, 256> table{};
      for (int i = 0; i < 256 * 8; ++i) table[i / 8][i % 8] = ((i / 8) << (i % 8) & 0x80) ? 255 : 0;
      return table;
    }();
    const std::size_t width = image.width;
    const std::size_t stride = (width + 7) / 8;
    std::vector<std::uint8_t> bits(stride * image.height);
    read_rows(bits.data(), stride, image.height, 1);
    for (int y = 0; y < image.height; ++y) {
      const std::uint8_t* from = &bits[y * stride];
      std::uint8_t* to = &image.pixels[y * width];
      for (std::size_t i = 0; i < width / 8; ++i)
        std::memcpy(to + 8 * i, &kPixelsOfByte[from[i]], 8);
      std::memcpy(to + width / 8 * 8, &kPixelsOfByte[from[stride - 1]], width % 8);
    }
  }

  void read_greys(Image& image) {
    const bool is_deep = png_get_bit_depth(png_, info_) == 16;
    int passes = 1;
    guard([&] {
      png_set_expand(png_);
      if (is_deep) png_set_scale_16(png_);
      if ((png_get_color_type(png_, info_) & PNG_COLOR_MASK_COLOR) != 0) {
        png_set_gamma_fixed(png_, PNG_FP_1, PNG_FP_1);  // weigh the stored values, as luma does
        png_set_rgb_to_gray_fixed(png_, PNG_ERROR_ACTION_NONE, 29'900, 58'700);
      }
      passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });
    if (png_get_channels(png_, info_) == 1) {
      return read_rows(image.pixels.data(), image.width, image.height, passes);
    }
    std::vector<std::uint8_t> pairs(2 * image.pixels.size());
    read_rows(pairs.data(), 2 * std::size_t(image.width), image.height, passes);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      image.pixels[i] = pairs[2 * i];
      pairs[i] = pairs[2 * i + 1];
    }
    io::lay_on_paper(image, std::span(pairs).first(image.pixels.size()));
  }

  std::string_view rest_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

}  // namespace

Image io::decode_png(std::string_view bytes) { return PngReader(bytes).read(); }

std::string encode_png(int width, int height, int channels, std::span<const std::uint8_t> pixels) {
  if (width < 1 || height < 1 || (channels != 1 && channels != 3) ||
      std::ssize(pixels) != std::int64_t{width} * height * channels) {
    fail("{} bytes are no picture of {} by {} by {}", pixels.size(), width, height, channels);
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = height;
  image.format = channels == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
    fail("the picture cannot be saved: {}", image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace hymm
