#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hymm/signal.h"

namespace hymm {

/// Examples with this label belong to no class: they show what should be refused.
inline constexpr std::string_view kUnknownLabel = "_unknown_";

struct ReadOptions {
  /// A regular expression whose first capture, in a file's name, is its group.
  std::string group_pattern;
  /// Steps per second of series that have no time column; 0 when unknown.
  double rate = 0;
};

/// One example, in a file or in memory.
struct Example {
  std::string name;   ///< how results and messages refer to it: a path, or `file#id`
  std::string label;  ///< its class, or empty
  std::string group;  ///< its speaker, writer or session, or empty
  std::filesystem::path path;
  std::shared_ptr<const Signal> signal;  ///< when set, `path` is not read
  double rate = 0;                       ///< as in ReadOptions
  std::string fault;                     ///< when set, why it cannot be read: `load` throws this

  /// The signal. Throws an Error that names the file.
  std::shared_ptr<const Signal> load() const;
};

struct Dataset {
  std::vector<Example> examples;
  int ignored_files = 0;  ///< such as .DS_Store or a README
};

/// Decodes one file of sound, a picture or a series, by its content. "-" is standard input.
Signal read_signal(const std::filesystem::path& path, const ReadOptions& options = {});

/// Lists labelled examples: a folder of class folders, a manifest, a .ts file or a long table.
Dataset read_dataset(const std::filesystem::path& path, const ReadOptions& options = {});

/// Walks files, folders and manifests in order, in memory that does not grow with their number.
class InputReader {
 public:
  explicit InputReader(std::vector<std::filesystem::path> inputs, const ReadOptions& options = {});
  InputReader(InputReader&&) noexcept;
  ~InputReader();

  /// The next input, or nothing after the last. A file that is missing or damaged still comes
  /// out, and fails in `load`.
  std::optional<Example> next();
  int ignored_files() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Reads sound from a file, or from standard input for "-", a block at a time and with no limit on
/// its length. Files take constant memory. From a pipe, uncompressed WAV and MP3 come out as they
/// arrive, and other formats are first held whole. Channels are mixed as read_signal mixes them.
class AudioReader {
 public:
  /// With a `raw_rate`, input that has no known header is 16-bit little-endian mono at that rate.
  explicit AudioReader(const std::filesystem::path& path, int raw_rate = 0);
  AudioReader(AudioReader&&) noexcept;
  ~AudioReader();

  int rate() const;
  /// The next samples, valid until the next call; none after the last. Errors name the file.
  std::span<const float> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Reads one series from a table, or from standard input for "-", a step at a time and in constant
/// memory. Gaps are bridged and uneven steps resampled as read_signal does. The layout is found
/// from the first few dozen rows, so the constructor waits for those.
class SeriesReader {
 public:
  struct Step {
    /// Seconds since the first step, or the step's number from 0 when the rate is unknown.
    double time = 0;
    std::span<const float> values;  ///< a value per channel, valid until the next call
  };

  explicit SeriesReader(const std::filesystem::path& path, const ReadOptions& options = {});
  SeriesReader(SeriesReader&&) noexcept;
  ~SeriesReader();

  int channel_count() const;
  /// As in Series.
  const std::vector<std::string>& channels() const;
  double rate() const;

  /// The next step, or nothing after the last. Throws an Error that names the file and the line.
  std::optional<Step> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hymm
