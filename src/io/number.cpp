#include "io/number.h"

#include <array>
#include <string>

#include "io/clock.h"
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
  if (equals_lower(cell, "true")) return 1;
  if (equals_lower(cell, "false")) return 0;
  return std::nullopt;
}

}  // namespace

bool is_gap(std::string_view cell) {
  return cell.empty() || (cell.size() <= 4 && !is_digit(cell.back()) &&
                          is_one_of(lower_case(cell), {"nan", "-nan", "na", "n/a", "#n/a", "<na>",
                                                       "null", "none", "?", "-", "\u2014"}));
}

bool is_number(std::string_view cell) {
  if (cell.empty()) return false;
  if (is_letter(cell[0])) return parse_truth(cell) || equals_lower(cell, "inf");
  return NumberReader(DecimalMark::point).read(cell) || parse_number(cell, DecimalMark::comma);
}

bool is_spoilt_number(std::string_view cell) {
  if (cell.starts_with('#')) {
    return is_one_of(cell, {"#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NULL!", "#NAME?"});
  }
  const std::size_t start = cell.find_first_not_of("+-.($'");
  return start != std::string_view::npos && is_digit(cell[start]) &&
         std::ranges::count_if(cell, is_letter) <= 3;
}

bool is_remark(std::string_view first_cell) {
  return (first_cell.starts_with('#') || first_cell.starts_with('%')) && !is_gap(first_cell) &&
         !is_spoilt_number(first_cell);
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
  const auto number = parse_number(cell, DecimalMark::point);
  if (number && cell.find('.') != std::string_view::npos) mark_ = DecimalMark::point;
  return number;
}

bool NumberReader::read_unusual_value(std::string_view cell, float& value) {
  const auto number = read(cell);
  const bool fits = number && std::abs(*number) <= kLargestValue;
  value = fits ? static_cast<float>(*number) : kGap;
  return fits || is_gap(cell);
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
