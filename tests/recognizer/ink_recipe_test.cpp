#include <gtest/gtest.h>

#include "core/numeric.h"
#include "hymm/error.h"
#include "hymm/files.h"
#include "hymm/train.h"
#include "support/pages.h"

namespace hymm::testing {
namespace {

Image written_character(int shape, Random& random) {
  return draw_strokes({shaken(scribble(5, Random(shape)), 0.02F, random)}, {32, 32, 6, 6, 20, 2});
}

/// A forger strays further from the line than its owner does.
Image written_signature(int signer, Random& random, float unsteadiness = 0.01F) {
  return draw_strokes({shaken(scribble(16, Random(signer)), unsteadiness, random)},
                      {130, 130, 15, 15, 100, 2});
}

/// Class c is labelled "c", and has sizes[c] examples.
Recognizer learn_ink(InputKind kind, const std::vector<int>& sizes, int threads = 1) {
  Random random(1);
  std::vector<Example> examples;
  for (int c = 0; c < length(sizes); ++c) {
    for (int i = 0; i < sizes[c]; ++i) {
      const Image image = kind == InputKind::signature ? written_signature(c, random)
                                                       : written_character(c, random);
      examples.push_back({.label = std::to_string(c), .signal = std::make_shared<Signal>(image)});
    }
  }
  return train(examples, {.input = kind, .effort = 0.05}, {.threads = threads}).recognizer;
}

TEST(InkRecipe, LearnsFromOneExampleAClass) {
  const Recognizer recognizer = learn_ink(InputKind::character, std::vector(10, 1));
  Random random(2);
  for (int c = 0; c < 10; ++c) {
    EXPECT_EQ(recognizer.recognize(written_character(c, random)).best, std::to_string(c));
  }
  EXPECT_EQ(recognizer.recognize(draw_strokes({})).label, "");
}

TEST(InkRecipe, FindsASmallClassBesideALargeOne) {
  const Recognizer recognizer = learn_ink(InputKind::character, {150, 3});
  Random random(2);
  for (int i = 0; i < 10; ++i)
    EXPECT_EQ(recognizer.recognize(written_character(1, random)).best, "1");
}

TEST(InkRecipe, RefusesOtherShapesHoweverFewClassesItKnows) {
  for (const int classes : {1, 2, 9}) {
    const Recognizer recognizer = learn_ink(InputKind::character, std::vector(classes, 8));
    Random random(2);
    int known = 0;
    int unknown = 0;
    for (int i = 0; i < 20; ++i) {
      known += recognizer.recognize(written_character(0, random)).label == "0" ? 1 : 0;
      unknown += recognizer.recognize(written_character(100 + i, random)).label.empty() ? 0 : 1;
    }
    EXPECT_GE(known, 15) << classes;
    EXPECT_LE(unknown, 2) << classes;
  }
}

TEST(InkRecipe, GivesTheSameBytesOnAnyNumberOfThreads) {
  for (const InputKind kind : {InputKind::character, InputKind::signature}) {
    EXPECT_TRUE(learn_ink(kind, {3, 3}).to_bytes() == learn_ink(kind, {3, 3}, 3).to_bytes());
  }
}

TEST(Verification, TellsForgeriesFromGenuineSignaturesForOneSignerOrSeveral) {
  for (const int signers : {1, 2, 8}) {
    const Recognizer recognizer = learn_ink(InputKind::signature, std::vector(signers, 8));
    Random random(2);
    int genuine = 0;
    int forged = 0;
    for (int i = 0; i < 16; ++i) {
      const int signer = i % signers;
      const std::string claim = std::to_string(signer);
      genuine += recognizer.verify(written_signature(signer, random), claim).accepted ? 1 : 0;
      forged += recognizer.verify(written_signature(signer, random, 0.05F), claim).accepted ? 1 : 0;
    }
    EXPECT_GE(genuine, 13) << signers;
    EXPECT_LE(forged, 1) << signers;
    EXPECT_FALSE(recognizer.verify(draw_strokes({}), "0").accepted);
  }
}

TEST(Verification, AsksForAThresholdWhenNothingCouldBeHeldOut) {
  const Recognizer recognizer = learn_ink(InputKind::signature, {1});
  Random random(2);
  const Image image = written_signature(0, random);
  EXPECT_THROW(recognizer.verify(image, "0"), Error);
  EXPECT_TRUE(recognizer.verify(image, "0", -100).accepted);
}

TEST(Picture, ShowsTheInkAndAPathUnlessThePageIsBlank) {
  const Recognizer recognizer = learn_ink(InputKind::character, {2, 2});
  const auto drawn = [&](const Image& image) {
    return std::get<Image>(decode_signal(recognizer.picture(image), "picture"));
  };
  Random random(2);
  const Image written = drawn(written_character(0, random));
  const Image blank = drawn(draw_strokes({}));
  EXPECT_GT(written.height, blank.height);
  EXPECT_LT(std::ranges::min(written.pixels), 60);
  EXPECT_GT(std::ranges::min(blank.pixels), 230);
}

}  // namespace
}  // namespace hymm::testing
