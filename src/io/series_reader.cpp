#include <cmath>

#include "core/numeric.h"
#include "hymm/data.h"
#include "io/format.h"
#include "io/row_parser.h"
#include "io/series_builder.h"
#include "io/timeline.h"

namespace hymm {
namespace {

io::LineReader open_table(const std::filesystem::path& path) {
  io::Input file(path);
  if (io::format_of(file) != io::Format::text) {
    fail("{}: is not a table of numbers; give a CSV file with a row per step", file.name());
  }
  return io::LineReader(std::move(file));
}

}  // namespace

struct SeriesReader::State {
  State(const std::filesystem::path& path, double stated_rate)
      : table(open_table(path)),
        rows(table),
        width(length(rows.columns().channels)),
        builder(table.name(), width) {
    constexpr std::size_t kRowsToFindRate = 64;
    std::vector<double> first_times = rows.preview_times(kRowsToFindRate);
    std::ranges::sort(first_times);
    timeline = io::find_timeline(first_times, rows.columns().time_unit);
    rate = timeline.rate(stated_rate);
    if (timeline.step > 0 && !timeline.batched) {
      resampler.emplace(timeline.step,
                        [this](double time, std::span<const float> row) { emit(time, row); });
    }
  }

  /// Reads a row, and passes on the steps that it settles. False at the end.
  bool advance() {
    if (ended) return false;
    ended = !rows.next();
    if (ended) {
      builder.close();
    } else {
      const double time = rows.time();
      builder.add(time, rows.values(), table.line());
    }
    const int settled = builder.settled_rows();
    for (int i = 0; i < settled; ++i) {
      if (resampler) {
        resampler->add(builder.time(i), builder.row(i));
      } else {
        emit(builder.time(i), builder.row(i));
      }
    }
    builder.drop_first(settled);
    return true;
  }

  void emit(double stamp, std::span<const float> row) {
    const double step = rate > 0 ? 1 / rate : 1;
    // Pauses count, and a clock that is set back does not take the steps with it.
    const bool by_clock = resampler && timeline.unit > 0 && stamp > last_stamp;
    if (last_time) {
      *last_time += by_clock ? (stamp - last_stamp) * timeline.unit : step;
    } else {
      last_time = 0;
    }
    last_stamp = stamp;
    times.push_back(*last_time);
    values.insert(values.end(), row.begin(), row.end());
  }

  io::Table table;
  io::RowParser rows;
  int width;
  io::SeriesBuilder builder;
  io::Timeline timeline;
  std::optional<io::Resampler> resampler;
  double rate = 0;
  bool ended = false;
  double last_stamp = 0;
  std::optional<double> last_time;
  // Steps that are ready, of which `taken` have been given out.
  std::vector<double> times;
  std::vector<float> values;
  std::size_t taken = 0;
};

SeriesReader::SeriesReader(const std::filesystem::path& path, const ReadOptions& options)
    : state_(std::make_unique<State>(path, options.rate)) {}
SeriesReader::SeriesReader(SeriesReader&&) noexcept = default;
SeriesReader::~SeriesReader() = default;

int SeriesReader::channel_count() const { return state_->width; }
double SeriesReader::rate() const { return state_->rate; }

const std::vector<std::string>& SeriesReader::channels() const {
  return state_->rows.columns().names;
}

std::optional<SeriesReader::Step> SeriesReader::next() {
  State& state = *state_;
  while (state.taken == state.times.size()) {
    state.times.clear();
    state.values.clear();
    state.taken = 0;
    if (!state.advance()) return std::nullopt;
  }
  const std::size_t step = state.taken++;
  return Step{state.times[step], std::span(state.values).subspan(step * state.width, state.width)};
}

}  // namespace hymm
