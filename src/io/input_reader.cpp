#include <deque>

#include "core/job.h"
#include "core/numeric.h"
#include "hymm/data.h"
#include "io/contents.h"
#include "io/format.h"
#include "io/input_files.h"
#include "io/listing.h"

namespace hymm {

/// Sound and pictures are left to be decoded by whoever loads them. A table may hold any number of
/// examples, so it is read here.
struct InputReader::State {
  struct Upcoming {
    io::InputFiles::File file;
    std::optional<io::Contents> contents;  ///< if it was read ahead

    bool may_be_table() const {
      return file.fault.empty() && !io::has_media_extension(file.path.native());
    }
  };

  State(std::vector<std::filesystem::path> inputs, const ReadOptions& options)
      : rate(options.rate),
        find_group(io::group_finder(options.group_pattern)),
        files(std::move(inputs), ignored) {}

  /// Takes one step, which may or may not make examples ready. False when nothing is left.
  bool advance() {
    if (!manifest && upcoming.empty()) look_ahead();
    if (!manifest && upcoming.empty()) return false;
    try {
      manifest ? next_in_manifest() : open_next();
    } catch (const Error& error) {
      manifest.reset();
      ready.push_back(io::example_in_file(current, rate));
      ready.back().fault = error.what();
    }
    return true;
  }

  /// As the source of a batch, it has the batch's threads to parse small tables on.
  void look_ahead() {
    constexpr int kMostFiles = 256;  // each may be a manifest, which stays open
    std::vector<Upcoming*> tables;
    while (length(upcoming) < kMostFiles) {
      std::optional<io::InputFiles::File> file = files.next();
      if (!file) break;
      upcoming.push_back({std::move(*file)});
      if (upcoming.back().may_be_table()) tables.push_back(&upcoming.back());
    }
    Job* job = Job::behind_errand();
    if (job == nullptr) return;
    job->for_each(length(tables), [&](int i) {
      try {
        tables[i]->contents = io::read_small_table(tables[i]->file.path, rate);
      } catch (const Error& error) {
        tables[i]->file.fault = error.what();
      }
    });
  }

  void next_in_manifest() {
    if (auto example = manifest->next()) return ready.push_back(std::move(*example));
    manifest.reset();
  }

  void open_next() {
    Upcoming next = std::move(upcoming.front());
    upcoming.pop_front();
    current = next.file.path;
    if (!next.file.fault.empty()) throw Error(next.file.fault);
    if (!next.may_be_table()) return ready.push_back(io::example_in_file(current, rate));

    io::Contents contents =
        next.contents ? std::move(*next.contents) : io::read_contents(current, rate);
    if (auto* entries = std::get_if<std::vector<io::SeriesEntry>>(&contents)) {
      ready = io::examples_of(std::move(*entries), current);
    } else if (auto* signal = std::get_if<Signal>(&contents)) {
      ready.push_back(io::example_in_file(current, rate));
      ready.back().signal = std::make_shared<const Signal>(std::move(*signal));
    } else if (next.file.in_folder) {
      ++ignored;  // a manifest in a folder would list that folder's files again
    } else {
      manifest.emplace(std::get<io::Table>(std::move(contents)), current, rate);
    }
  }

  double rate;
  io::GroupFinder find_group;
  int ignored = 0;
  io::InputFiles files;
  std::deque<Upcoming> upcoming;
  std::filesystem::path current;
  std::optional<io::Manifest> manifest;
  std::vector<Example> ready;
  std::size_t taken = 0;
};

InputReader::InputReader(std::vector<std::filesystem::path> inputs, const ReadOptions& options)
    : state_(std::make_unique<State>(std::move(inputs), options)) {}

InputReader::InputReader(InputReader&&) noexcept = default;
InputReader::~InputReader() = default;

std::optional<Example> InputReader::next() {
  State& state = *state_;
  while (state.taken == state.ready.size()) {
    state.ready.clear();
    state.taken = 0;
    if (!state.advance()) return std::nullopt;
  }
  Example example = std::move(state.ready[state.taken++]);
  try {
    state.find_group(example);
  } catch (const Error& error) {
    example.fault = error.what();
  }
  return example;
}

int InputReader::ignored_files() const { return state_->ignored; }

}  // namespace hymm
