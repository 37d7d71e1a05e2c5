#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/record.h"

namespace hymm {

/// The channels that a model reads, and where a table holds them.
class ChannelLayout {
 public:
  /// `names` is empty, or has `count` entries.
  ChannelLayout(std::span<const std::string> names, int count);
  explicit ChannelLayout(const Record& record);
  Record save() const;

  int count() const { return count_; }
  /// In lower case, or empty.
  const std::vector<std::string>& names() const { return names_; }
  std::optional<int> find(std::string_view name) const;

  /// The same channels, led by those named x and y if there are both.
  ChannelLayout with_position_first() const;

  /// The column of each channel in a table of `count` columns. Where both sides have names they
  /// decide, and further columns are left out; else the order does. Throws Error on a mismatch.
  std::vector<int> columns_in(std::span<const std::string> names, int count) const;

  bool operator==(const ChannelLayout&) const = default;

 private:
  std::vector<std::string> names_;
  int count_;
};

}  // namespace hymm
