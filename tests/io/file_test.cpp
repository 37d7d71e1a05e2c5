#include "io/file.h"

#include <sys/resource.h>

#include <csignal>

#include "scratch.h"

namespace hymm::testing {
namespace {

using ::testing::HasSubstr;

std::ptrdiff_t entries_in(const std::filesystem::path& folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

TEST(ReadFile, NamesTheFileThatIsMissingOrTooLarge) {
  const Scratch scratch;
  EXPECT_THAT(refusal([&] { bytes_of(scratch.path() / "gone"); }),
              HasSubstr("gone: cannot be opened"));
  const auto huge = scratch.write("huge");
  std::filesystem::resize_file(huge, 1LL << 36);
  EXPECT_THAT(refusal([&] { io::Input(huge).hold_all(1 << 20); }),
              HasSubstr("huge: is larger than"));
}

TEST(ReplaceFile, KeepsPermissionsAndLinks) {
  const Scratch scratch;
  const auto target = scratch.write("target", "old");
  std::filesystem::permissions(target, std::filesystem::perms::owner_all);
  std::filesystem::create_symlink("target", scratch.path() / "link");
  replace_file(scratch.path() / "link", "new");
  EXPECT_EQ(bytes_of(target), "new");
  EXPECT_EQ(std::filesystem::status(target).permissions(), std::filesystem::perms::owner_all);
  EXPECT_EQ(entries_in(scratch.path()), 2);
}

TEST(ReplaceFile, LeavesTheOldFileWholeWhenThereIsNoRoom) {
  const Scratch scratch;
  const auto path = scratch.write("model", "old");
  rlimit before{};
  ::getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{100, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  const std::string message = refusal([&] {
    ::setrlimit(RLIMIT_FSIZE, &small);
    replace_file(path, std::string(1'000, 'x'));
  });
  ::setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT(message, HasSubstr("model: cannot be written"));
  EXPECT_EQ(bytes_of(path), "old");
  EXPECT_EQ(entries_in(scratch.path()), 1);
}

TEST(CreateFile, NeverOverwrites) {
  const Scratch scratch;
  EXPECT_TRUE(create_file(scratch.path() / "take", "first"));
  EXPECT_FALSE(create_file(scratch.path() / "take", "second"));
  EXPECT_EQ(bytes_of(scratch.path() / "take"), "first");
  EXPECT_EQ(entries_in(scratch.path()), 1);
}

}  // namespace
}  // namespace hymm::testing
