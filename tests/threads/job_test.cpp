#include "core/job.h"

#include <gmock/gmock.h>

#include "hymm/error.h"

namespace hymm::testing {
namespace {

TEST(Job, NestedLoopsRunEveryStepOnce) {
  Job job({.threads = 4});
  std::vector<int> visits(30 * 50);
  job.for_each(30, [&](int i) { job.for_each(50, [&](int j) { ++visits[i * 50 + j]; }); });
  EXPECT_THAT(visits, ::testing::Each(1));
}

TEST(Job, TheFailureOfTheLowestIndexWins) {
  Job job({.threads = 4});
  const auto fail_from_seven = [](int i) {
    if (i >= 7) throw Error(std::to_string(i));
  };
  for (int round = 0; round < 20; ++round) {
    EXPECT_THAT([&] { job.for_each(100, fail_from_seven); },
                ::testing::ThrowsMessage<Error>(::testing::StrEq("7")));
  }
}

TEST(Job, ProgressComesOnTheCallersThreadAndCanCancel) {
  const std::thread::id caller = std::this_thread::get_id();
  Job job({.threads = 4, .on_progress = [&](const Progress& progress) {
             EXPECT_EQ(std::this_thread::get_id(), caller);
             return progress.done < 10;
           }});
  std::atomic<int> steps = 0;
  constexpr int kEndless = 2'000'000'000;
  EXPECT_THROW(job.for_each("counting", kEndless, [&](int) { ++steps; }), Cancelled);
  EXPECT_LT(steps, kEndless);
}

}  // namespace
}  // namespace hymm::testing
