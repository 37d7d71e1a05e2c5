#include <gmock/gmock.h>

#include "hymm/hymm.h"
#include "support/tunes.h"

namespace hymm::testing {
namespace {

TEST(Threads, TheModelIsTheSameAtAnyThreadCountAndInAnyOrder) {
  std::vector<Example> examples = tune_examples({"ab", "ba", "cd"}, 4);
  for (const Method method :
       {Method::hmm, Method::automatic, Method::segment_svm, Method::committee}) {
    const TrainOptions options{.method = method, .effort = 0.03};
    const std::string alone = train(examples, options, {.threads = 1}).recognizer.to_bytes();
    Random(1).shuffle(examples);
    EXPECT_TRUE(train(examples, options, {.threads = 4}).recognizer.to_bytes() == alone)
        << name_of(method);
  }
}

TEST(Threads, ABatchKeepsItsOrderAndItsFailures) {
  const std::vector<Example> examples = tune_examples({"ab", "cd"}, 3);
  const Recognizer recognizer = train(examples, {.method = Method::hmm}).recognizer;
  int asked = 0;
  const auto next = [&]() -> std::optional<Example> {
    if (asked == 700) return std::nullopt;
    return ++asked % 100 == 0 ? Example{.name = "absent.wav", .path = "absent.wav"}
                              : examples[asked % 6];
  };
  int delivered = 0;
  const auto deliver = [&](const Outcome<Answer>& outcome) {
    if (++delivered % 100 == 0) {
      EXPECT_THAT(outcome.error, ::testing::HasSubstr("absent.wav"));
    } else {
      EXPECT_EQ(outcome.value.value().best, examples[delivered % 6].label);
    }
  };
  recognize_all(recognizer, next, deliver, {.threads = 4});
  EXPECT_EQ(delivered, 700);
}

TEST(Threads, TrainingStopsWhenAsked) {
  const RunOptions run{.threads = 4, .on_progress = [](const Progress& progress) {
                         return progress.stage != "training the network";
                       }};
  EXPECT_THROW(train(tune_examples({"ab", "cd"}, 3), {}, run), Cancelled);
}

}  // namespace
}  // namespace hymm::testing
