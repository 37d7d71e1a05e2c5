#include <gmock/gmock.h>

#include "hymm/hymm.h"
#include "io/scratch.h"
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

TEST(Threads, TablesThatAreParsedAheadKeepTheirOrderAndTheirFailures) {
  const Scratch scratch;
  std::vector<std::string> expected;
  for (int i = 1000; i < 1600; ++i) {
    const char* text = i % 50 == 0   ? "x\n1\n2 g\n"
                       : i % 70 == 0 ? "id,x\na,1\na,2\nb,3\nb,4\n"
                                     : "x\n1\n2\n";
    const std::string path = scratch.write(std::to_string(i) + ".csv", text);
    if (i % 50 != 0 && i % 70 == 0) expected.push_back(path + "#a");
    expected.push_back(path + (i % 50 == 0 ? " failed" : i % 70 == 0 ? "#b" : ""));
  }
  const std::vector<Example> examples = {{.label = "up", .path = scratch.path() / "1001.csv"}};
  InputReader reader({scratch.path()});
  std::vector<std::string> rows;
  const auto deliver = [&](const Outcome<Answer>& outcome) {
    rows.push_back(outcome.example.name + (outcome.value ? "" : " failed"));
  };
  recognize_all(train(examples, {.method = Method::hmm}).recognizer, [&] { return reader.next(); },
                deliver, {.threads = 4});
  EXPECT_EQ(rows, expected);
}

TEST(Threads, TrainingStopsWhenAsked) {
  const RunOptions run{.threads = 4, .on_progress = [](const Progress& progress) {
                         return progress.stage != "training the network";
                       }};
  EXPECT_THROW(train(tune_examples({"ab", "cd"}, 3), {}, run), Cancelled);
}

}  // namespace
}  // namespace hymm::testing
