// What a column is for, by its name and its first values.
#pragma once

#include <string_view>
#include <vector>

namespace hymm::io {

/// What the first rows hold in one column.
struct ColumnSample {
  std::vector<double> numbers;
  int clocks = 0;  ///< dates and times of day
  int words = 0;
  std::string_view first_word;

  bool is_text() const;
  bool is_clock() const;
  bool never_falls() const;
  bool rises() const;
  bool rises_evenly() const;
  /// Rises by one a row.
  bool counts() const;
};

enum class Role { channel, time, example_break, unused };

/// A name that may also be a measurement's, as t or n, must be borne out by the values.
Role role_by_name(std::string_view name, const ColumnSample& sample);
/// Only the first of several columns can be time or an index without saying so.
Role role_of_unnamed_first(const ColumnSample& sample);
/// Seconds in the unit that a name such as "Time (ms)" states, or 0.
double time_unit_in(std::string_view name);

}  // namespace hymm::io
