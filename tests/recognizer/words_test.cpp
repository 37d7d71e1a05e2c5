// Training and recognizing sound through the public API.
#include <gmock/gmock.h>

#include <cmath>

#include "hymm/hymm.h"
#include "support/tunes.h"

namespace hymm::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

const TrainOptions kPlainHmms{.method = Method::hmm};
const TrainOptions kQuickDefault{.effort = 0.1};

double share_right(const Recognizer& recognizer, const std::vector<Example>& examples) {
  double right = 0;
  for (const Example& example : examples) {
    right += recognizer.recognize(*example.signal).best == example.label ? 1 : 0;
  }
  return right / examples.size();
}

TEST(Words, AreToldApartByOrderAndOthersAreRefused) {
  const std::vector<std::string> words = {"abc", "cba", "de"};
  for (const TrainOptions& options : {kPlainHmms, kQuickDefault}) {
    const Trained trained = train(tune_examples(words, 8), options);
    EXPECT_EQ(share_right(trained.recognizer, tune_examples(words, 5, 2)), 1);
    EXPECT_EQ(trained.summary.held_out_right, trained.summary.held_out);
    EXPECT_GT(trained.summary.held_out, 0);
    for (const Example& other : tune_examples({"hgh"}, 3)) {
      EXPECT_EQ(trained.recognizer.recognize(*other.signal).label, "");
    }
    EXPECT_EQ(trained.recognizer.recognize(Audio{std::vector<float>(8000), 8000}).label, "");
  }
}

TEST(Words, ALongNoiseThatSwellsIsNoWord) {
  const Recognizer recognizer =
      train(tune_examples({"abc", "de"}, 8), {.give_up = 0.01, .effort = 0.3}).recognizer;
  Random random(1);
  Audio noise{std::vector<float>(40'000), 8000};
  for (std::size_t n = 0; n < noise.samples.size(); ++n) {
    noise.samples[n] = 0.01F * (2 + std::sin(n / 1000.0F)) * random.normal();
  }
  const Answer answer = recognizer.recognize(noise);
  EXPECT_EQ(answer.label, "");
  EXPECT_LT(answer.confidence, 0.01);
}

TEST(Words, OneClassAnswersItselfOrUnknown) {
  for (const TrainOptions& options : {kPlainHmms, kQuickDefault}) {
    const Recognizer recognizer = train(tune_examples({"abc"}, 8), options).recognizer;
    Random random(2);
    EXPECT_EQ(recognizer.recognize(tune_of("abc", random)).label, "abc");
    const Answer other = recognizer.recognize(tune_of("fgh", random));
    EXPECT_EQ(other.best, "abc");
    EXPECT_EQ(other.label, "");
  }
}

TEST(Words, OneExampleOfAClassIsEnough) {
  std::vector<Example> examples = tune_examples({"ab", "gh"}, 1);
  for (const TrainOptions& options : {kPlainHmms, kQuickDefault}) {
    const Trained trained = train(examples, options);
    EXPECT_EQ(share_right(trained.recognizer, tune_examples({"ab", "gh"}, 4, 2)), 1);
    EXPECT_THAT(trained.summary.weak_classes, ::testing::ElementsAre("ab", "gh"));
  }
}

TEST(Words, UnknownExamplesAreNoClassAndAreRefused) {
  std::vector<Example> examples = tune_examples({"abc", "abd"}, 6);
  for (Example& example : examples) {
    if (example.label == "abd") example.label = kUnknownLabel;
  }
  const Recognizer recognizer = train(examples, {.method = Method::hmm, .give_up = 0}).recognizer;
  EXPECT_THAT(recognizer.classes(), ::testing::ElementsAre("abc"));
  Random random(2);
  EXPECT_EQ(recognizer.recognize(tune_of("abc", random)).label, "abc");
  EXPECT_EQ(recognizer.recognize(tune_of("abd", random)).label, "");
}

TEST(Words, EveryHmmAndFrontEndChoiceLearns) {
  const std::vector<std::pair<const char*, const char*>> choices = {
      {"topology", "ergodic"}, {"training", "viterbi"}, {"scoring", "forward"},
      {"skips", "off"},        {"mixtures", "3"},       {"states", "70"},
      {"cepstra", "lpc"},      {"filters", "slaney"}};
  for (const auto& [name, value] : choices) {
    TrainOptions options = kPlainHmms;
    options.settings().set(name, value);
    const Recognizer recognizer = train(tune_examples({"ab", "cd"}, 3), options).recognizer;
    EXPECT_EQ(share_right(recognizer, tune_examples({"ab", "cd"}, 3, 2)), 1) << name;
  }
}

TEST(Words, TheModelUsesTheBandThatAllItsExamplesHaveAndHearsAnyRate) {
  const std::vector<std::string> words = {"ab", "cd"};
  std::vector<Example> examples = tune_examples(words, 20, 1, 22050);
  const Recognizer wide = train(examples, kPlainHmms).recognizer;
  EXPECT_THAT(wide.describe(), HasSubstr("\"rate\": 16000"));
  EXPECT_EQ(share_right(wide, tune_examples(words, 4, 2, 8000)), 1);

  examples.push_back(tune_examples({"ab"}, 1, 3, 11025).front());
  EXPECT_THAT(train(examples, kPlainHmms).recognizer.describe(), HasSubstr("\"rate\": 11025"));
}

TEST(Words, ASavedModelGivesTheSameAnswers) {
  const std::vector<Example> examples = tune_examples({"ab", "cd"}, 3);
  const Recognizer trained = train(examples, {.effort = 0.03}).recognizer;
  const Recognizer loaded = Recognizer::from_bytes(trained.to_bytes());
  Random random(5);
  const Audio other = tune_of("ad", random);
  EXPECT_EQ(loaded.recognize(other).probabilities, trained.recognize(other).probabilities);
  EXPECT_TRUE(loaded.trained_on(*examples.back().signal));
  EXPECT_FALSE(loaded.trained_on(other));
}

TEST(Words, OneLabelTypedInTwoWaysIsSaid) {
  const auto warnings_for = [](const char* first, const char* second) {
    std::vector<Example> examples = tune_examples({"ab", "cd"}, 1);
    examples.front().label = first;
    examples.back().label = second;
    return train(examples, kPlainHmms).summary.warnings;
  };
  for (const char* twin : {"cafe\u0301 noir", "caf\u00E9\u00A0noir", "\u200Fcaf\u00E9 noir "}) {
    EXPECT_THAT([&] { warnings_for("caf\u00E9 noir", twin); },
                ::testing::ThrowsMessage<Error>(HasSubstr("spell them one way")));
  }
  EXPECT_THAT(warnings_for("Yes", "yes"), ::testing::ElementsAre(HasSubstr("two classes")));
  EXPECT_THAT(warnings_for("\u00C9", "\u00E9"), ::testing::IsEmpty());
  EXPECT_THAT(warnings_for("2", "\u00B2"), ::testing::IsEmpty());
}

TEST(Words, FaultsAreAllListedAndOdditiesSaid) {
  std::vector<Example> examples = tune_examples({"ab", "cd"}, 2);
  examples.push_back({.name = "copy", .label = "cd", .signal = examples.front().signal});
  examples.push_back({.name = "gone.wav", .label = "ab", .path = "gone.wav"});
  examples.push_back(
      {.name = "photo", .label = "cd", .signal = std::make_shared<Signal>(Image{1, 1, {0}})});
  EXPECT_THAT([&] { train(examples, kPlainHmms); },
              ::testing::ThrowsMessage<Error>(AllOf(HasSubstr("gone.wav"), HasSubstr("photo"))));

  const Trained trained = train(examples, {.method = Method::hmm, .skip_bad_files = true});
  EXPECT_THAT(trained.summary.warnings,
              ::testing::ElementsAre(HasSubstr("gone.wav"), HasSubstr("photo"),
                                     AllOf(HasSubstr("copy"), HasSubstr("ab0"))));
}

}  // namespace
}  // namespace hymm::testing
