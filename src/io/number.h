// Numbers and times as people and spreadsheets write them.
#pragma once

#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <string_view>

namespace hymm::io {

inline constexpr float kGap = std::numeric_limits<float>::quiet_NaN();
/// The square of a larger value, summed over a series, would overflow a float.
inline constexpr double kLargestValue = 1e15;

/// The character before the fraction. The other of the two may group thousands.
enum class DecimalMark { unknown, point, comma };

/// Empty, NaN, NA, null, ? and the like.
bool is_gap(std::string_view cell);
/// Whether it is a number under either decimal mark.
bool is_number(std::string_view cell);
/// Seconds, from a date, a time of day or both; ISO 8601 and the usual local orders are read.
std::optional<double> parse_clock(std::string_view cell);

/// Reads the numbers of one table, which all have the same decimal mark.
class NumberReader {
 public:
  explicit NumberReader(DecimalMark mark = DecimalMark::unknown) : mark_(mark) {}

  /// Settles the mark if it is unknown and this cell can be read in only one way.
  void learn(std::string_view cell);
  DecimalMark mark() const { return mark_; }

  /// Nothing if it is not a number under the table's mark, or is one like 1,234 that needs the mark
  /// while that is unknown. `true` and `false` are 1 and 0.
  std::optional<double> read(std::string_view cell) {
    double value = 0;
    const char* end = cell.data() + cell.size();
    const auto [stop, error] = std::from_chars(cell.data(), end, value);
    const bool plain = stop == end && error == std::errc();
    if (plain && (mark_ == DecimalMark::point || cell.find('.') == cell.npos)) return value;
    return read_unusual(cell);
  }

  /// A measurement, or kGap. Nothing if it is neither, or is too large.
  std::optional<float> read_value(std::string_view cell) {
    const auto number = read(cell);
    if (number && std::abs(*number) <= kLargestValue) return static_cast<float>(*number);
    return is_gap(cell) ? std::optional(kGap) : std::nullopt;
  }
  /// A number, or the seconds of a date or a time of day.
  std::optional<double> read_time(std::string_view cell);

  /// Why `read_value` refused the cell, and what to do about it.
  std::string_view objection(std::string_view cell) const;

 private:
  std::optional<double> read_unusual(std::string_view cell);

  DecimalMark mark_;
};

}  // namespace hymm::io
