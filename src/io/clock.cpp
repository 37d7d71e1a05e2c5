#include "io/clock.h"

#include <chrono>
#include <string>

#include "io/text.h"

namespace hymm::io {
namespace {

/// Takes the parts of a date or a time from the front of some text.
class ClockScanner {
 public:
  explicit ClockScanner(std::string_view text) : rest_(text) {}

  bool done() const { return rest_.empty(); }

  /// Seconds since 1970. Only differences matter, so 01/02 may be taken for either month.
  std::optional<double> date() {
    const std::string_view start = rest_;
    const int a = whole();
    const int b = take("-/.") ? whole() : -1;
    const int c = take("-/.") ? whole() : -1;
    const int year = a > 31 ? a : c;
    int month = b;
    int day = a > 31 ? c : a;
    if (month > 12) std::swap(month, day);
    const auto civil = std::chrono::year(year) / month / day;
    if (std::min({a, b, c}) < 0 || std::max(month, day) > 31 || !civil.ok()) {
      rest_ = start;
      return std::nullopt;
    }
    take("T, _");
    take(" ");
    return 86'400.0 * std::chrono::sys_days(civil).time_since_epoch().count();
  }

  /// h:mm:ss or m:ss, with any fraction, AM or PM, and zone.
  std::optional<double> time() {
    const int first = whole();
    double seconds = first;
    int parts = 1;
    for (; parts < 3 && take(":"); ++parts) {
      const int part = whole();
      if (part < 0 || part > 60) return std::nullopt;
      seconds = seconds * 60 + part;
    }
    if (first < 0 || parts == 1) return std::nullopt;
    if (take(".,:")) {
      for (double place = 0.1; !done() && is_digit(rest_[0]); place /= 10) {
        seconds += place * (rest_[0] - '0');
        rest_.remove_prefix(1);
      }
    }
    return seconds + suffix(first);
  }

 private:
  double suffix(int hour) {
    const std::string word = lower_case(trim(rest_));
    if (is_one_of(word, {"am", "pm", "z", "utc", "gmt"})) {
      rest_ = {};
      return 43'200.0 * (static_cast<int>(word == "pm") - (word.ends_with('m') && hour == 12));
    }
    take(" ");
    const int sign = rest_.starts_with('-') ? 1 : -1;
    if (!take("+-")) return 0;
    int offset = whole();
    if (offset < 100) offset = offset * 100 + (take(":") ? whole() : 0);
    const int minutes = offset / 100 * 60 + offset % 100;
    return sign * 60.0 * minutes;
  }

  bool take(std::string_view any_of) {
    const bool found = !done() && any_of.find(rest_[0]) != std::string_view::npos;
    if (found) rest_.remove_prefix(1);
    return found;
  }

  /// Up to four digits, or -1.
  int whole() {
    int value = -1;
    for (int i = 0; i < 4 && !done() && is_digit(rest_[0]); ++i) {
      value = std::max(value, 0) * 10 + (rest_[0] - '0');
      rest_.remove_prefix(1);
    }
    return value;
  }

  std::string_view rest_;
};

}  // namespace

std::optional<double> parse_clock(std::string_view cell) {
  if (cell.empty() || !is_digit(cell[0])) return std::nullopt;
  ClockScanner scanner(cell);
  const auto date = scanner.date();
  if (date && scanner.done()) return date;
  const auto time = scanner.time();
  if (!time || !scanner.done()) return std::nullopt;
  return date.value_or(0) + *time;
}

}  // namespace hymm::io
