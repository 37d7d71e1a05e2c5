#include <leptonica/allheaders.h>

#include <functional>

#include "io/image.h"
#include "scratch.h"

namespace hymm::testing {
namespace {

using ::testing::HasSubstr;

// The width is no multiple of 8, so that packed rows end in mid-byte.
constexpr int kPageWidth = 43;
constexpr int kPageHeight = 32;
constexpr l_uint32 kWhite = 0xFFFFFFFF;
constexpr l_uint32 kBlack = 0x000000FF;

/// An F, which no turn or mirror leaves the same.
bool is_ink(int x, int y) {
  const bool stem = x >= 8 && x < 12 && y >= 4 && y < 28;
  return stem || (x >= 8 && ((y >= 4 && y < 8) || (y >= 14 && y < 18 && x < 24)));
}

using Painter = std::function<l_uint32(int x, int y)>;

Painter letter(l_uint32 ink, l_uint32 paper) {
  return [=](int x, int y) { return is_ink(x, y) ? ink : paper; };
}

/// Writes and destroys `pix`.
std::string picture_file(Pix* pix, int format) {
  l_uint8* data = nullptr;
  std::size_t size = 0;
  pixWriteMem(&data, &size, pix, format);
  std::string bytes(reinterpret_cast<const char*>(data), size);
  lept_free(data);
  pixDestroy(&pix);
  return bytes;
}

Pix* painted(int depth, const Painter& paint, bool alpha = false) {
  Pix* pix = pixCreate(kPageWidth, kPageHeight, depth);
  if (alpha) pixSetSpp(pix, 4);
  for (int i = 0; i < kPageWidth * kPageHeight; ++i) {
    pixSetPixel(pix, i % kPageWidth, i / kPageWidth, paint(i % kPageWidth, i / kPageWidth));
  }
  return pix;
}

::testing::AssertionResult shows_letter(const std::string& bytes, int ink, int paper,
                                        int tolerance = 0) {
  const auto image = decoded<Image>(bytes);
  if (image.width != kPageWidth || image.height != kPageHeight) {
    return ::testing::AssertionFailure() << image.width << " by " << image.height;
  }
  for (int i = 0; i < kPageWidth * kPageHeight; ++i) {
    if (std::abs(image.pixels[i] - (is_ink(i % kPageWidth, i / kPageWidth) ? ink : paper)) >
        tolerance) {
      return ::testing::AssertionFailure() << "pixel " << i << " is " << int{image.pixels[i]};
    }
  }
  return ::testing::AssertionSuccess();
}

TEST(Picture, EveryFormatAndDepthGivesTheSamePixels) {
  for (const int format : {IFF_PNG, IFF_TIFF_ZIP, IFF_BMP, IFF_PNM}) {
    SCOPED_TRACE(format);
    EXPECT_TRUE(shows_letter(picture_file(painted(1, letter(1, 0)), format), 0, 255));
    EXPECT_TRUE(shows_letter(picture_file(painted(8, letter(30, 200)), format), 30, 200));
    EXPECT_TRUE(
        shows_letter(picture_file(painted(32, letter(0x0000FFFF, kWhite)), format), 29, 255));
  }
  for (const int format : {IFF_PNG, IFF_TIFF}) {
    EXPECT_TRUE(
        shows_letter(picture_file(painted(16, letter(30 * 257, 200 * 257)), format), 30, 200));
    Pix* indexed = painted(2, letter(1, 0));
    PixColormap* palette = pixcmapCreate(2);
    pixcmapAddColor(palette, 255, 255, 255);
    pixcmapAddColor(palette, 255, 0, 0);
    pixSetColormap(indexed, palette);
    EXPECT_TRUE(shows_letter(picture_file(indexed, format), 76, 255, 1));
  }
  for (const int lossy : {IFF_JFIF_JPEG, IFF_WEBP}) {
    EXPECT_TRUE(shows_letter(picture_file(painted(32, letter(kBlack, kWhite)), lossy), 0, 255, 50));
  }
}

TEST(Picture, InkOnTransparencyShowsWhateverItsColour) {
  for (const int format : {IFF_PNG, IFF_WEBP}) {
    const auto file = [&](const Painter& paint) {
      return picture_file(painted(32, paint, true), format);
    };
    EXPECT_TRUE(shows_letter(file(letter(kBlack, 0x00000000)), 0, 255, 50));
    EXPECT_TRUE(shows_letter(file(letter(kWhite, 0xFFFFFF00)), 255, 0, 50));
    EXPECT_TRUE(shows_letter(file(letter(0xFFFFFF00, kWhite)), 0, 255, 50));  // cut out of white
  }
}

TEST(Picture, ATransparentMarginRoundAPageIsMorePaper) {
  const Painter page = [](int x, int y) {
    return y < 2 || x < 4 ? 0 : letter(kBlack, 0xC8C8C8FF)(x, y);
  };
  EXPECT_TRUE(shows_letter(picture_file(painted(32, page, true), IFF_PNG), 0, 200));
}

/// A big-endian TIFF header with one entry: the orientation.
std::string exif_with(char orientation) {
  using namespace std::string_literals;
  return "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation + "\0\0\0\0\0\0"s;
}

TEST(Picture, AllEightOrientationsComeUpright) {
  // By the EXIF standard's table of where the stored first row and first column belong.
  const std::vector<std::vector<std::uint8_t>> expected{
      {1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
      {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  for (char orientation = 1; orientation <= 8; ++orientation) {
    const Image upright = io::turn_upright({3, 2, expected[0]}, exif_with(orientation));
    EXPECT_EQ(upright.pixels, expected[orientation - 1]) << int{orientation};
    EXPECT_EQ(upright.width, orientation < 5 ? 3 : 2);
  }
}

TEST(Picture, AJpegFromAPhoneOnItsSideComesUpright) {
  using namespace std::string_literals;
  Pix* upright = painted(8, letter(0, 255));
  std::string jpeg = picture_file(pixRotate90(upright, -1), IFF_JFIF_JPEG);
  pixDestroy(&upright);
  jpeg.insert(2, "\xFF\xE1\0\x22"s + "Exif\0\0"s + exif_with(6));
  EXPECT_TRUE(shows_letter(jpeg, 0, 255, 50));
}

TEST(Picture, AFileCutShortIsRefusedQuietly) {
  for (const int format : {IFF_PNG, IFF_JFIF_JPEG, IFF_TIFF, IFF_WEBP, IFF_PNM}) {
    const std::string bytes = picture_file(painted(32, letter(kBlack, kWhite)), format);
    for (const std::size_t size : {std::size_t{24}, bytes.size() * 3 / 4}) {
      EXPECT_THAT(refusal_of(bytes.substr(0, size)), HasSubstr("cut short"))
          << format << ' ' << size;
    }
  }
}

TEST(Picture, ASizePastTheLimitIsRefusedByTheHeader) {
  std::string jpeg = picture_file(painted(8, letter(0, 255)), IFF_JFIF_JPEG);
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\xEA\x60\xEA\x60");
  EXPECT_THAT(refusal_of(jpeg), HasSubstr("60000 by 60000 pixels"));
  std::string bmp = picture_file(painted(8, letter(0, 255)), IFF_BMP);
  bmp.replace(18, 2, "\x60\xEA").replace(22, 2, "\x60\xEA");
  EXPECT_THAT(refusal_of(bmp), HasSubstr("60000 by 60000 pixels"));
  EXPECT_THAT(refusal_of("P5\n60000 60000\n255\n"), HasSubstr("60000 by 60000 pixels"));
  EXPECT_THAT(refusal_of(encode_png(70'000, 1, 1, std::vector<std::uint8_t>(70'000))),
              HasSubstr("70000 by 1 pixels"));
}

TEST(Picture, WhatIsWrittenIsReadBack) {
  const std::vector<std::uint8_t> values{0, 0, 0, 128, 128, 128};
  EXPECT_EQ(decoded<Image>(encode_png(3, 2, 1, values)).pixels, values);
  EXPECT_EQ(decoded<Image>(encode_png(2, 1, 3, values)).pixels,
            (std::vector<std::uint8_t>{0, 128}));
  EXPECT_THROW(encode_png(9, 9, 1, values), Error);
}

}  // namespace
}  // namespace hymm::testing
