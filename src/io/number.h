// Numbers as people and spreadsheets write them.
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
/// Whether it stands where a number was meant: one with a unit, or a spreadsheet's #DIV/0!.
bool is_spoilt_number(std::string_view cell);
/// Whether a row of a series that starts with this cell is a remark, and no data.
bool is_remark(std::string_view first_cell);
/// Whether it is a number under either decimal mark.
bool is_number(std::string_view cell);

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
    return read_plain(cell, value) ? value : read_unusual(cell);
  }

  /// Sets `value` to a measurement, or to kGap. False if the cell is neither, or is too large.
  bool read_value(std::string_view cell, float& value) {
    return (read_plain(cell, value) && std::abs(value) <= kLargestValue) ||
           read_unusual_value(cell, value);
  }

  /// A number, or the seconds of a date or a time of day.
  std::optional<double> read_time(std::string_view cell);

  /// Why `read_value` refused the cell, and what to do about it.
  std::string_view objection(std::string_view cell) const;

 private:
  template <class Float>
  bool read_plain(std::string_view cell, Float& value) const {
    const char* end = cell.data() + cell.size();
    const auto [stop, error] = std::from_chars(cell.data(), end, value);
    return stop == end && error == std::errc() &&
           (mark_ == DecimalMark::point || cell.find('.') == std::string_view::npos);
  }
  std::optional<double> read_unusual(std::string_view cell);
  bool read_unusual_value(std::string_view cell, float& value);

  DecimalMark mark_;
};

}  // namespace hymm::io
