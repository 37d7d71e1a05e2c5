#include "io/column_role.h"

#include <cmath>
#include <string>

#include "core/numeric.h"
#include "io/text.h"

namespace hymm::io {
namespace {

using Words = std::vector<std::string>;

/// "timeStamp (ms)" is time, stamp and ms.
Words words_of(std::string_view name) {
  Words words;
  for (std::size_t start = 0, i = 0; i <= name.size(); ++i) {
    const bool in_word = i < name.size() && (is_letter(name[i]) || !is_ascii(name[i]));
    if (in_word && !(i > start && is_upper(name[i]) && is_lower(name[i - 1]))) continue;
    if (i > start) words.push_back(lower_case(name.substr(start, i - start)));
    start = in_word ? i : i + 1;
  }
  return words;
}

/// Seconds in the unit of time that `word` names, or 0.
double unit_of(std::string_view word) {
  if (is_one_of(word, {"s", "sec", "secs", "second", "seconds"})) return 1;
  if (is_one_of(word, {"ms", "msec", "millis", "milliseconds"})) return 1e-3;
  if (is_one_of(word, {"us", "\u00B5s", "\u03BCs", "usec", "micros", "microseconds"})) return 1e-6;
  if (is_one_of(word, {"ns", "nanos", "nanoseconds"})) return 1e-9;
  return 0;
}

bool is_time_word(std::string_view word) {
  return is_one_of(word, {"time", "timestamp", "timestamps", "datetime", "date", "elapsed", "epoch",
                          "seconds", "millis", "milliseconds", "micros", "microseconds"});
}

bool names_time(const Words& words, bool numbered, const ColumnSample& sample) {
  const auto qualifies_time = [](std::string_view word) {
    return is_time_word(word) || unit_of(word) > 0 || is_one_of(word, {"stamp", "unix", "utc"});
  };
  if (std::ranges::any_of(words, is_time_word)) {
    // time_of_flight is a measurement, and device_time is not.
    return std::ranges::all_of(words, qualifies_time) || sample.never_falls();
  }
  const bool brief = words.size() == 1 || (words.size() == 2 && unit_of(words[1]) > 0);
  return brief && !numbered && sample.rises() &&
         (unit_of(words[0]) > 0 ||
          is_one_of(words[0], {"t", "ts", "zeit", "temps", "tiempo", "tempo", "زمان"}));
}

bool names_index(const Words& words, bool numbered, const ColumnSample& sample) {
  if (is_one_of(words[0], {"index", "idx", "frame", "sample", "step", "row", "seq", "packet",
                           "counter", "tick", "timestep"})) {
    // index_x is a finger's position, and index is not.
    const bool bare = words.size() == 1 && !numbered;
    return words.back() != "id" && (sample.counts() || (bare && sample.rises()));
  }
  return words.size() == 1 && is_one_of(words[0], {"n", "i", "k", "no", "nr"}) && sample.counts();
}

bool names_bookkeeping(const Words& words, bool numbered) {
  return words.back() == "id" || (words.size() == 1 && !numbered &&
                                  is_one_of(words[0], {"trial", "take", "repetition", "subject",
                                                       "user", "participant", "session"}));
}

}  // namespace

bool ColumnSample::is_text() const { return words > length(numbers) + clocks; }
bool ColumnSample::is_clock() const { return clocks > length(numbers); }
bool ColumnSample::never_falls() const { return std::ranges::is_sorted(numbers); }

bool ColumnSample::rises() const {
  return numbers.size() > 1 && never_falls() && numbers[0] < numbers.back();
}

bool ColumnSample::rises_evenly() const {
  if (numbers.size() < 3 || !rises()) return false;
  const double step = (numbers.back() - numbers[0]) / (length(numbers) - 1);
  // Times printed to few digits step unevenly by up to their last place.
  const auto off_grid = [&](int i) {
    return std::abs(numbers[i] - numbers[0] - i * step) > 0.2 * step;
  };
  return std::ranges::none_of(indices(length(numbers)), off_grid);
}

bool ColumnSample::counts() const {
  return rises_evenly() && numbers.back() - numbers[0] == length(numbers) - 1;
}

Role role_by_name(std::string_view name, const ColumnSample& sample) {
  if (name == "#" || name == "Unnamed: 0") return Role::unused;
  const Words words = words_of(name);
  if (words.empty()) return Role::channel;
  const bool numbered = std::ranges::any_of(name, is_digit);
  if (name == "dt" || (words[0] == "delta" && is_time_word(words.back()))) return Role::unused;
  if (names_time(words, numbered, sample)) return Role::time;
  if (names_index(words, numbered, sample)) return Role::unused;
  if (is_one_of(words[0], {"notes", "comment", "comments"})) return Role::unused;
  if (names_bookkeeping(words, numbered))
    return sample.counts() ? Role::unused : Role::example_break;
  return Role::channel;
}

Role role_of_unnamed_first(const ColumnSample& sample) {
  constexpr int kFewestRows = 5;
  constexpr double kYear2001 = 1e9;
  if (length(sample.numbers) < kFewestRows) return Role::channel;
  const double first = sample.numbers[0];
  if (sample.counts() && (first == 0 || first == 1)) return Role::unused;
  // A hand moves evenly for a few rows, but not for dozens.
  constexpr int kBeyondChance = 32;
  const bool from_zero = first >= 0 && first <= sample.numbers[1] - first;
  const bool is_regular =
      sample.rises_evenly() && (from_zero || length(sample.numbers) >= kBeyondChance);
  return is_regular || (first > kYear2001 && sample.rises()) ? Role::time : Role::channel;
}

double time_unit_in(std::string_view name) {
  for (const std::string& word : words_of(name)) {
    if (unit_of(word) > 0) return unit_of(word);
  }
  return 0;
}

}  // namespace hymm::io
