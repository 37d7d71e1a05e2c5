#include "hymm/data.h"
#include "io/contents.h"
#include "io/folder.h"
#include "io/format.h"
#include "io/listing.h"

namespace hymm {

struct InputReader::State {
  /// Takes one step, which may or may not make examples ready. False when nothing is left.
  bool advance() {
    if (manifest) {
      next_in_manifest();
    } else if (walk) {
      next_in_folder();
    } else if (inputs_done < inputs.size()) {
      open(inputs[inputs_done++]);
    } else {
      return false;
    }
    return true;
  }

  void next_in_manifest() {
    try {
      if (auto example = manifest->next()) return ready.push_back(std::move(*example));
    } catch (const Error&) {
      manifest.reset();
      throw;
    }
    manifest.reset();
  }

  void next_in_folder() {
    if (const auto path = walk->next()) {
      ++files_in_folder;
      return open_file(*path);
    }
    walk.reset();
    if (files_in_folder == 0) fail("{}: holds no examples; check the folder", current.native());
  }

  void open(const std::filesystem::path& path) {
    current = path;
    std::error_code missing;
    if (!std::filesystem::is_directory(path, missing)) return open_file(path);
    files_in_folder = 0;
    walk.emplace(path, ignored);
  }

  void open_file(const std::filesystem::path& path) {
    // Sound and pictures are left to be decoded on the threads that recognize them.
    if (io::has_media_extension(path.native()))
      return ready.push_back(io::example_in_file(path, rate));
    try {
      take(io::read_contents(path, rate), path);
    } catch (const Error& error) {
      add_fault(path, error);
    }
  }

  void take(io::Contents contents, const std::filesystem::path& path) {
    if (auto* entries = std::get_if<std::vector<io::SeriesEntry>>(&contents)) {
      ready = io::examples_of(std::move(*entries), path);
    } else if (auto* signal = std::get_if<Signal>(&contents)) {
      ready.push_back(io::example_in_file(path, rate));
      ready.back().signal = std::make_shared<const Signal>(std::move(*signal));
    } else if (walk) {
      ++ignored;  // a manifest in a folder would list that folder's files again
    } else {
      manifest.emplace(std::get<io::Table>(std::move(contents)), path, rate);
    }
  }

  void add_fault(const std::filesystem::path& path, const Error& error) {
    ready.push_back(io::example_in_file(path, rate));
    ready.back().fault = error.what();
  }

  std::vector<std::filesystem::path> inputs;
  double rate = 0;
  io::GroupFinder find_group;
  std::size_t inputs_done = 0;
  std::filesystem::path current;
  std::optional<io::FolderWalk> walk;
  std::int64_t files_in_folder = 0;
  std::optional<io::Manifest> manifest;
  std::vector<Example> ready;
  std::size_t taken = 0;
  int ignored = 0;
};

InputReader::InputReader(std::vector<std::filesystem::path> inputs, const ReadOptions& options)
    : state_(std::make_unique<State>()) {
  state_->inputs = std::move(inputs);
  state_->rate = options.rate;
  state_->find_group = io::group_finder(options.group_pattern);
}

InputReader::InputReader(InputReader&&) noexcept = default;
InputReader::~InputReader() = default;

std::optional<Example> InputReader::next() {
  State& state = *state_;
  while (state.taken == state.ready.size()) {
    state.ready.clear();
    state.taken = 0;
    try {
      if (!state.advance()) return std::nullopt;
    } catch (const Error& error) {
      state.add_fault(state.current, error);
    }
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
