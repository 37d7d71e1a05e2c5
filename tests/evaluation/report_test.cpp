#include "hymm/report.h"

#include <gmock/gmock.h>

#include "core/random.h"
#include "evaluation/exhibits.h"
#include "evaluation/metrics.h"
#include "hymm/files.h"

namespace hymm::evaluation {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Answers by chance, so that as many cells as can be are filled.
Evaluation guessed_evaluation(std::vector<std::string> labels, int examples, const Signal& signal) {
  const int classes = static_cast<int>(labels.size());
  Evaluation evaluation{.labels = std::move(labels), .scores = {{}}};
  evaluation.labels.emplace_back(kUnknownLabel);
  const auto shared = std::make_shared<const Signal>(signal);
  Random random(1);
  for (int i = 0; i < examples; ++i) {
    const std::string name = std::to_string(i);
    evaluation.examples.push_back({name, evaluation.labels[i % classes], name, {}, shared});
    evaluation.scores[0].trials.push_back({i, 0, i % classes, random.below(classes), 0.95});
  }
  summarize(evaluation, evaluation.scores[0]);
  evaluation.findings = find_mislabelled(evaluation.scores[0], classes);
  return evaluation;
}

TEST(Report, Base64MatchesRfc4648) {
  EXPECT_EQ(base64(""), "");
  EXPECT_EQ(base64("foob"), "Zm9vYg==");
  EXPECT_EQ(base64("fooba"), "Zm9vYmE=");
  EXPECT_EQ(base64("foobar"), "Zm9vYmFy");
  EXPECT_EQ(base64("\xff\xfe"), "//4=");
}

TEST(Report, LabelsCannotBecomeMarkup) {
  const Evaluation evaluation = guessed_evaluation({"</script><b>", "\xff"}, 4, Image{1, 1, {0}});
  const std::string page = report_html(evaluation, "<i>");
  EXPECT_THAT(page, HasSubstr(R"(\u003c/script>\u003cb>)"));
  EXPECT_THAT(page, Not(HasSubstr("<b>")));
  EXPECT_THAT(page, Not(HasSubstr("<i>")));
}

TEST(Report, SizeIsBounded) {
  std::vector<std::string> labels;
  for (int c = 100; c < 200; ++c) labels.push_back(std::to_string(c));
  const Audio clip{std::vector<float>(24'000, 0.1F), 8000};
  const std::string page = report_html(guessed_evaluation(labels, 10'000, clip), "");
  EXPECT_THAT(page, HasSubstr("data:audio/wav"));
  EXPECT_LT(page.size(), 10'000'000);  // the sound alone is 480 MB
}

TEST(Thumbnail, AveragesALargeImageDown) {
  Image stripes{640, 320, std::vector<std::uint8_t>(640 * 320)};
  for (std::size_t i = 0; i < stripes.pixels.size(); i += 2) stripes.pixels[i] = 200;
  const auto small = std::get<Image>(decode_signal(thumbnail(stripes).bytes, "thumbnail"));
  EXPECT_EQ(small.width, 160);
  EXPECT_EQ(small.height, 80);
  EXPECT_THAT(small.pixels, testing::Each(100));
}

TEST(Thumbnail, DrawsEmptyAndConstantSignals) {
  for (const Signal& signal : {Signal(Audio{{}, 8000}), Signal(Series{Matrix(1, 2, 1e9F)})}) {
    for (const InputKind input : {InputKind::automatic, InputKind::pen}) {
      const Thumbnail picture = thumbnail(signal, input);
      EXPECT_THAT(picture.bytes, HasSubstr("<path"));
      EXPECT_THAT(picture.bytes, Not(testing::ContainsRegex("nan|inf")));
    }
  }
}

}  // namespace
}  // namespace hymm::evaluation
