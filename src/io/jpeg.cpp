// Leptonica reads JPEG through libjpeg too, but decodes the colour, and lets it print.
#include <cstdio>
// jpeglib.h needs <cstdio> first.
#include <jpeglib.h>
// jerror.h needs jpeglib.h first.
#include <jerror.h>

#include "io/image.h"

namespace hymm::io {
namespace {

class JpegReader {
 public:
  JpegReader() {
    decoder_.err = jpeg_std_error(&errors_);
    decoder_.client_data = this;
    errors_.error_exit = jump;
    errors_.emit_message = [](j_common_ptr decoder, int /*level*/) {
      // libjpeg only warns of these, and paints the rest of the picture grey.
      const int code = decoder->err->msg_code;
      if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) jump(decoder);
    };
  }
  JpegReader(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&decoder_); }

  Image read(std::string_view bytes) {
    guard_jumps(target_, [&] {
      jpeg_create_decompress(&decoder_);
      jpeg_mem_src(&decoder_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
      jpeg_save_markers(&decoder_, JPEG_APP0 + 1, 0xFFFF);
      jpeg_read_header(&decoder_, TRUE);
    });
    check_image_size(decoder_.image_width, decoder_.image_height);
    Image image{static_cast<int>(decoder_.image_width), static_cast<int>(decoder_.image_height)};
    image.pixels.resize(std::size_t{decoder_.image_width} * decoder_.image_height);

    const bool is_print = decoder_.num_components == 4;
    decoder_.out_color_space = is_print ? JCS_CMYK : JCS_GRAYSCALE;
    std::vector<std::uint8_t> inks(is_print ? 4 * image.width : 0);
    guard_jumps(target_, [&] {
      jpeg_start_decompress(&decoder_);
      for (int y = 0; y < image.height; ++y) {
        std::uint8_t* greys = &image.pixels[std::size_t(y) * image.width];
        JSAMPROW row = is_print ? inks.data() : greys;
        jpeg_read_scanlines(&decoder_, &row, 1);
        if (is_print) inks_to_greys(inks, greys);
      }
    });
    return turn_upright(std::move(image), exif());
  }

 private:
  [[noreturn]] static void jump(j_common_ptr decoder) {
    std::longjmp(static_cast<JpegReader*>(decoder->client_data)->target_, 1);
  }

  /// CMYK files follow Adobe, which stores 255 for no ink.
  static void inks_to_greys(std::span<const std::uint8_t> inks, std::uint8_t* greys) {
    for (std::size_t i = 0; i < inks.size(); i += 4) {
      greys[i / 4] =
          static_cast<std::uint8_t>(luma(inks[i], inks[i + 1], inks[i + 2]) * inks[i + 3] / 255);
    }
  }

  std::string_view exif() const {
    constexpr std::string_view kTag("Exif\0\0", 6);
    for (const auto* marker = decoder_.marker_list; marker; marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (data.starts_with(kTag)) return data.substr(kTag.size());
    }
    return {};
  }

  jpeg_decompress_struct decoder_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf target_{};
};

}  // namespace

Image decode_jpeg(std::string_view bytes) { return JpegReader().read(bytes); }

}  // namespace hymm::io
