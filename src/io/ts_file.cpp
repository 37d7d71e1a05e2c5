// The .ts format of the UEA and UCR archives, as sktime and aeon read it: tags up to @data, then a
// line per example, with colons between its channels and its label last.
#include "core/limits.h"
#include "core/numeric.h"
#include "io/number.h"
#include "io/series_builder.h"
#include "io/series_file.h"
#include "io/text.h"

namespace hymm::io {
namespace {

bool is_ts_comment(std::string_view line) { return line.starts_with('#') || line.starts_with('%'); }

/// Takes the text before the first `separator` that is outside parentheses.
std::string_view take_field(std::string_view& text, char separator, bool parentheses) {
  std::size_t end = parentheses ? 0 : std::min(text.find(separator), text.size());
  for (bool inside = false; end < text.size() && (inside || text[end] != separator); ++end) {
    inside = text[end] == '(' || (inside && text[end] != ')');
  }
  const std::string_view field = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return trim(field);
}

class TsParser {
 public:
  TsParser(LineReader& lines, double rate) : lines_(lines), rate_(rate) {}

  std::vector<SeriesEntry> parse() {
    read_tags();
    std::vector<SeriesEntry> entries;
    std::int64_t values = 0;
    while (const auto line = lines_.next()) {
      if (is_ts_comment(*line)) continue;
      SeriesEntry entry{std::to_string(entries.size() + 1), {}, {}, lines_.number()};
      try {
        read_example(trim(*line), entry);
      } catch (const Error& error) {
        entry.fault = error.what();
      }
      values += std::ssize(entry.series.values.values());
      entries.push_back(std::move(entry));
      check_series_totals(lines_.name(), entries.size(), values);
    }
    if (entries.empty()) fail("{}: has no examples after @data; check the file", lines_.name());
    return entries;
  }

 private:
  template <class... Args>
  [[noreturn]] void reject(fmt::format_string<Args...> message, Args&&... args) const {
    fail_at(lines_.name(), lines_.number(), message, std::forward<Args>(args)...);
  }

  void read_tags() {
    while (const auto line = lines_.next()) {
      if (is_ts_comment(*line)) continue;
      const std::string lower = lower_case(trim(*line));
      std::string_view rest = lower;
      const std::string_view tag = rest.substr(0, rest.find_first_of(" \t"));
      const bool on = trim(rest.substr(tag.size())).starts_with("true");
      if (tag == "@data") return;
      if (tag == "@relation") reject("this is an ARFF file; use the data set's .ts files");
      if (!tag.starts_with('@')) reject("expected a tag; put @data before the examples");
      if (tag == "@timestamps") stamped_ = on;
      if (tag == "@classlabel") labelled_ = on;
      if (tag == "@targetlabel") has_target_ = on;
    }
  }

  void read_example(std::string_view line, SeriesEntry& entry) {
    std::vector<std::string_view> channels;
    while (!line.empty() && length(channels) <= limits::kChannels + 1) {
      channels.push_back(take_field(line, ':', stamped_));
    }
    if (labelled_ || has_target_) {
      if (channels.size() < 2) reject("has no label; put it last, after a colon");
      if (!is_utf8(channels.back())) reject("its label is not UTF-8 text; save the file as UTF-8");
      if (labelled_) entry.label = channels.back();
      channels.pop_back();
    }
    if (length(channels) > limits::kChannels) {
      reject("has more than the limit of {} channels; keep fewer", limits::kChannels);
    }
    if (width_ == 0) width_ = length(channels);
    if (length(channels) != width_) {
      reject("has {} channels, but the first example has {}; check the line", channels.size(),
             width_);
    }
    entry.series = read_series(channels);
  }

  Series read_series(std::span<std::string_view> channels) {
    SeriesBuilder builder(lines_.name(), width_);
    std::vector<float> row(width_);
    double unit = 0;
    while (!std::ranges::all_of(channels, &std::string_view::empty)) {
      std::optional<double> time;
      for (int c = 0; c < width_; ++c) {
        std::string_view cell = take_field(channels[c], ',', stamped_);
        if (stamped_ && !cell.empty()) {
          const double stamp = take_stamp(cell, unit);
          if (time.value_or(stamp) != stamp)
            reject("its channels differ in their times; resample them");
          time = stamp;
        }
        if (!numbers_.read_value(cell, row[c]))
          reject("{} {}", excerpt(cell), numbers_.objection(cell));
      }
      builder.add(time.value_or(0), row, lines_.number());
    }
    return std::move(builder).finish(unit, rate_);
  }

  /// Reads the time of a pair "(time,value)", and leaves its value in `cell`.
  double take_stamp(std::string_view& cell, double& unit) {
    const std::size_t comma = cell.rfind(',');
    if (cell.starts_with('(') && cell.ends_with(')') && comma != std::string_view::npos) {
      const std::string_view stamp = trim(cell.substr(1, comma - 1));
      if (const auto time = numbers_.read_time(stamp)) {
        cell = trim(cell.substr(comma + 1, cell.size() - comma - 2));
        if (!is_number(stamp)) unit = 1;
        return *time;
      }
    }
    reject("{} is not a pair (time,value); correct it", excerpt(cell));
  }

  LineReader& lines_;
  double rate_;
  NumberReader numbers_{DecimalMark::point};
  bool stamped_ = false;
  bool labelled_ = false;
  bool has_target_ = false;
  int width_ = 0;
};

}  // namespace

bool is_ts_file(LineReader& lines) {
  constexpr std::size_t kMostComments = 1'000;
  for (std::size_t i = 0; i < kMostComments; ++i) {
    const LineReader::Line* line = lines.peek(i);
    if (!line) break;
    if (is_ts_comment(line->text)) continue;
    const std::string_view text = trim(line->text);
    return text.starts_with('@') &&
           is_one_of(lower_case(text.substr(0, text.find_first_of(" \t"))),
                     {"@problemname", "@timestamps", "@missing", "@univariate", "@dimensions",
                      "@equallength", "@serieslength", "@classlabel", "@data", "@relation"});
  }
  return false;
}

std::vector<SeriesEntry> read_ts_file(LineReader& lines, double rate) {
  return TsParser(lines, rate).parse();
}

}  // namespace hymm::io
