#include "io/number.h"

#include <array>
#include <chrono>
#include <string>

#include "io/text.h"

namespace hymm::io {
namespace {

constexpr std::size_t kLongestNumber = 100;
// In a plain form, these stand for marks that can mean only one thing.
constexpr char kSureDecimal = 'D';
constexpr char kSureGroup = '\'';

/// The same number in ASCII, without a plus sign.
std::string plain_form(std::string_view cell) {
  static constexpr std::array<std::pair<std::string_view, char>, 8> kSigns{{
      {"\u2212", '-'},
      {"\u066B", kSureDecimal},  // Arabic decimal separator
      {"\u066C", kSureGroup},    // Arabic thousands separator
      {"\u2019", kSureGroup},
      {"\u00A0", ' '},
      {"\u202F", ' '},
      {"\u200E", ' '},  // direction marks, which right-to-left locales put before a sign
      {"\u061C", ' '},
  }};
  std::string plain;
  while (!cell.empty()) {
    const auto byte = [&](std::size_t i) { return i < cell.size() ? cell[i] & 0xFF : 0; };
    const auto starts_cell = [&](const auto& sign) { return cell.starts_with(sign.first); };
    const int digit = byte(0) == 0xD9 ? byte(1) - 0xA0 : byte(0) == 0xDB ? byte(1) - 0xB0 : -1;
    const auto* sign = is_ascii(cell[0]) ? kSigns.end() : std::ranges::find_if(kSigns, starts_cell);
    if (digit >= 0 && digit <= 9) {  // Arabic and Persian digits
      plain += static_cast<char>('0' + digit);
      cell.remove_prefix(2);
    } else if (sign != kSigns.end()) {
      plain += sign->second;
      cell.remove_prefix(sign->first.size());
    } else {
      plain += cell[0] == kSureDecimal ? 'd' : cell[0];
      cell.remove_prefix(1);
    }
  }
  const std::string_view bare = trim(plain);
  return std::string(bare.substr(bare.starts_with('+') && !bare.starts_with("+-") ? 1 : 0));
}

/// Takes out the marks between thousands, if they stand where such marks do.
bool remove_groups(std::string& plain, char group) {
  const auto is_group = [&](char c) { return c == group || c == kSureGroup || c == ' '; };
  const auto digits_from = [&](std::size_t at) {
    return std::find_if_not(plain.begin() + at, plain.end(), is_digit) - (plain.begin() + at);
  };
  const std::size_t first = plain.starts_with('-') ? 1 : 0;
  std::size_t at = first + digits_from(first);
  if (at == plain.size() || !is_group(plain[at])) return true;
  if (at == first || at > first + 3 || plain[first] == '0') return false;
  for (; at < plain.size() && is_group(plain[at]); at += 3) {
    if (digits_from(at + 1) != 3) return false;
    plain.erase(at, 1);
  }
  return true;
}

std::optional<double> parse_number(std::string_view cell, DecimalMark mark) {
  if (cell.empty() || cell.size() > kLongestNumber) return std::nullopt;
  const bool comma = mark == DecimalMark::comma;
  std::string plain = plain_form(cell);
  if (!remove_groups(plain, comma ? '.' : ',')) return std::nullopt;
  for (char& c : plain) {
    if (c == (comma ? '.' : ',')) return std::nullopt;
    if (c == ',' || c == kSureDecimal) c = '.';
  }
  double value = 0;
  const char* end = plain.data() + plain.size();
  const auto [stop, error] = std::from_chars(plain.data(), end, value);
  if (stop == end && error == std::errc()) return value;
  return std::nullopt;
}

std::optional<double> parse_truth(std::string_view cell) {
  if (cell.size() == 4 && lower_case(cell) == "true") return 1;
  if (cell.size() == 5 && lower_case(cell) == "false") return 0;
  return std::nullopt;
}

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

bool is_gap(std::string_view cell) {
  return cell.empty() || (cell.size() <= 4 && !is_digit(cell.back()) &&
                          is_one_of(lower_case(cell), {"nan", "-nan", "na", "n/a", "#n/a", "<na>",
                                                       "null", "none", "?", "-", "\u2014"}));
}

bool is_number(std::string_view cell) {
  if (cell.empty() || is_letter(cell[0])) return parse_truth(cell).has_value();
  return NumberReader(DecimalMark::point).read(cell) || parse_number(cell, DecimalMark::comma);
}

std::optional<double> parse_clock(std::string_view cell) {
  if (cell.size() > kLongestNumber) return std::nullopt;
  ClockScanner scanner(cell);
  const auto date = scanner.date();
  if (date && scanner.done()) return date;
  const auto time = scanner.time();
  if (!time || !scanner.done()) return std::nullopt;
  return date.value_or(0) + *time;
}

void NumberReader::learn(std::string_view cell) {
  if (mark_ != DecimalMark::unknown || cell.find_first_of(".,") == std::string_view::npos) return;
  const bool as_point = parse_number(cell, DecimalMark::point).has_value();
  const bool as_comma = parse_number(cell, DecimalMark::comma).has_value();
  if (as_point != as_comma) mark_ = as_point ? DecimalMark::point : DecimalMark::comma;
}

std::optional<double> NumberReader::read_unusual(std::string_view cell) {
  if (const auto truth = parse_truth(cell)) return truth;
  learn(cell);
  if (mark_ != DecimalMark::unknown) return parse_number(cell, mark_);
  // Nothing but a comma hints at another convention, so 1.234 is what it seems.
  if (cell.find(',') != std::string_view::npos) return std::nullopt;
  return parse_number(cell, DecimalMark::point);
}

std::optional<double> NumberReader::read_time(std::string_view cell) {
  constexpr double kLatest = 1e20;  // past any date in nanoseconds
  const auto number = read(cell);
  return number && std::abs(*number) <= kLatest ? number : parse_clock(cell);
}

std::string_view NumberReader::objection(std::string_view cell) const {
  if (std::abs(NumberReader(mark_).read(cell).value_or(0)) > kLargestValue) {
    return "is past the limit of 1e15; correct it, or scale the column down";
  }
  if (!is_number(cell)) return "is not a number; correct it, or leave the cell empty";
  if (mark_ == DecimalMark::unknown) {
    return "may have a decimal comma or a thousands separator; save the numbers with decimal "
           "points and no separators";
  }
  return "has another decimal mark than the numbers before it; use one mark throughout";
}

}  // namespace hymm::io
