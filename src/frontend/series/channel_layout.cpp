#include "frontend/series/channel_layout.h"

#include <fmt/format.h>

#include "core/fail.h"
#include "core/limits.h"
#include "core/numeric.h"

namespace hymm {
namespace {

std::vector<std::string> in_lower_case(std::span<const std::string> names) {
  std::vector<std::string> lowered(names.begin(), names.end());
  for (std::string& name : lowered) {
    for (char& letter : name) {
      if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
  }
  return lowered;
}

void check_shape(std::span<const std::string> names, int count) {
  if (count < 1 || count > limits::kChannels) {
    fail("it has {} channels; a series needs from 1 to {}", count, limits::kChannels);
  }
  if (!names.empty() && length(names) != count) {
    fail("it has {} channels but {} names; name all of them or none", count, names.size());
  }
}

}  // namespace

ChannelLayout::ChannelLayout(std::span<const std::string> names, int count)
    : names_(in_lower_case(names)), count_(count) {
  check_shape(names, count);
}

ChannelLayout::ChannelLayout(const Record& record)
    : count_(record.integer("count", 1, limits::kChannels)) {
  if (record.has("names")) names_ = record.texts("names");
  check_loaded(names_.empty() || length(names_) == count_, "a name for each channel");
}

Record ChannelLayout::save() const {
  Record record;
  record.set("count", count_);
  if (!names_.empty()) record.set("names", names_);
  return record;
}

std::optional<int> ChannelLayout::find(std::string_view name) const {
  const auto found = std::ranges::find(names_, name);
  if (found == names_.end()) return std::nullopt;
  return static_cast<int>(found - names_.begin());
}

ChannelLayout ChannelLayout::with_position_first() const {
  if (!find("x") || !find("y")) return *this;
  ChannelLayout sorted = *this;
  std::ranges::stable_sort(sorted.names_, {}, [](const std::string& name) {
    return name == "x" ? 0 : name == "y" ? 1 : 2;
  });
  return sorted;
}

std::vector<int> ChannelLayout::columns_in(std::span<const std::string> names, int count) const {
  check_shape(names, count);
  if (names.empty() || names_.empty()) {
    if (count != count_) {
      fail("it has {} channels where {} are expected; give every table the same columns", count,
           count_);
    }
    return indices(count);
  }
  if (std::ranges::equal(names, names_)) return indices(count);

  const std::vector<std::string> given = in_lower_case(names);
  std::vector<int> unused = indices(count);  // so that repeated names match in their order
  std::vector<int> columns;
  for (const std::string& name : names_) {
    const auto found = std::ranges::find(
        unused, name, [&](int c) -> auto& { return given[c]; });
    if (found == unused.end()) {
      fail("it has no column \"{}\"; name its columns {}", name, fmt::join(names_, ", "));
    }
    columns.push_back(*found);
    unused.erase(found);
  }
  return columns;
}

}  // namespace hymm
