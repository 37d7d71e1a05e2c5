#include "evaluation/splits.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <map>
#include <set>

#include "core/numeric.h"
#include "core/random.h"
#include "hymm/error.h"

namespace hymm::evaluation {
namespace {

using HoldOut = EvaluateOptions::HoldOut;
using testing::Each;
using testing::Pair;

constexpr int kUnknown = 9;

/// Each of `groups` speakers says each of `classes` words `takes` times.
std::vector<Item> spoken_items(int classes, int groups, int takes) {
  std::vector<Item> items;
  items.reserve(classes * groups * takes);
  for (int i = 0; i < classes * groups * takes; ++i) {
    items.push_back({i, i % classes, std::to_string(i / classes % groups), Random(i).bits()});
  }
  return items;
}

std::map<int, int> class_sizes(std::span<const Item> items, const std::vector<int>& side) {
  std::map<int, int> sizes;
  for (const int i : side) ++sizes[items[i].label];
  return sizes;
}

template <class Field>
std::set<Field> fields_of(std::span<const Item> items, const std::vector<int>& side,
                          Field Item::*field) {
  std::set<Field> values;
  for (const int i : side) values.insert(items[i].*field);
  return values;
}

TEST(Splits, FoldsTestEveryExampleOnceAndSpreadClassesEvenly) {
  const std::vector<Item> items = spoken_items(3, 1, 10);
  const SplitPlan plan = plan_splits(items, false, kUnknown, {});
  EXPECT_EQ(plan.protocol, "5-fold cross-validation, holding out single examples");
  std::vector<int> tested;
  for (const Split& split : plan.splits) {
    EXPECT_THAT(class_sizes(items, split.test), Each(Pair(testing::_, 2)));
    EXPECT_THAT(class_sizes(items, split.train), Each(Pair(testing::_, 8)));
    tested.insert(tested.end(), split.test.begin(), split.test.end());
  }
  EXPECT_THAT(tested, testing::UnorderedElementsAreArray(indices(30)));
}

TEST(Splits, FoldsShrinkToTheData) {
  EXPECT_EQ(plan_splits(spoken_items(4, 1, 3), false, kUnknown, {}).splits.size(), 3);
  EXPECT_EQ(plan_splits(spoken_items(4, 6, 2), true, kUnknown, {}).splits.size(), 6);
  EXPECT_EQ(plan_splits(spoken_items(4, 20, 1), true, kUnknown, {}).splits.size(), 5);
  EXPECT_EQ(plan_splits(spoken_items(4, 3, 2), true, kUnknown, {.folds = 10}).splits.size(), 3);
  EXPECT_TRUE(plan_splits(spoken_items(4, 1, 1), false, kUnknown, {}).splits.empty());
}

TEST(Splits, RandomSplitsTakeTheShareOfEachClassAndDiffer) {
  const std::vector<Item> items = spoken_items(4, 1, 10);
  const SplitPlan plan = plan_splits(items, false, kUnknown, {.train_share = 0.3, .repeats = 4});
  std::set<std::set<int>> drawn;
  for (const Split& split : plan.splits) {
    EXPECT_THAT(class_sizes(items, split.train), Each(Pair(testing::_, 3)));
    EXPECT_EQ(split.test.size(), 28);
    drawn.insert(fields_of(items, split.train, &Item::example));
  }
  EXPECT_EQ(drawn.size(), 4);
}

TEST(Splits, GroupsAreHeldOutOnlyWhereTheyShareClasses) {
  std::vector<Item> items = spoken_items(3, 4, 2);
  EXPECT_TRUE(holds_out_groups(items, HoldOut::automatic));
  EXPECT_FALSE(holds_out_groups(items, HoldOut::sample));
  for (Item& item : items) item.group = std::to_string(item.label);  // as with signers
  EXPECT_FALSE(holds_out_groups(items, HoldOut::automatic));
  EXPECT_THROW(holds_out_groups(items, HoldOut::group), Error);
}

TEST(Splits, NeverLeakAndIgnoreTheOrderOfFiles) {
  EXPECT_TRUE(rc::check([](bool by_group, bool random_splits, std::uint64_t seed) {
    Random random(seed);
    std::vector<Item> items(2 + random.below(40));
    for (int i = 0; i < length(items); ++i) {
      items[i] = {i, random.below(4), std::string(random.below(5), 'g'), random.bits()};
    }
    std::vector<Item> shuffled = items;
    random.shuffle(shuffled);
    const EvaluateOptions options{.train_share = random_splits ? 0.5 : 0, .repeats = 3};
    const std::vector<Split> splits = plan_splits(items, by_group, kUnknown, options).splits;
    const std::vector<Split> again = plan_splits(shuffled, by_group, kUnknown, options).splits;

    RC_ASSERT(splits.size() == again.size());
    for (int s = 0; s < length(splits); ++s) {
      const auto& [train, test] = splits[s];
      RC_ASSERT(fields_of(items, test, &Item::example) ==
                fields_of(shuffled, again[s].test, &Item::example));
      for (const int i : test) {
        const bool group_leaks = by_group && !items[i].group.empty() &&
                                 fields_of(items, train, &Item::group).contains(items[i].group);
        RC_ASSERT(!group_leaks);
        RC_ASSERT(std::ranges::count(train, i) == 0);
        RC_ASSERT(class_sizes(items, train).contains(items[i].label));
      }
    }
  }));
}

}  // namespace
}  // namespace hymm::evaluation
