#include <fmt/format.h>

#include <optional>

#include "cli/verbs.h"
#include "hymm/error.h"
#include "live/take_files.h"

namespace hymm::cli {
namespace {

/// Saves and lists the takes. The folder is made only once there is one.
class ClipWriter {
 public:
  ClipWriter(std::string folder, std::string name, Format format)
      : folder_path_(std::move(folder)), name_(std::move(name)), format_(format) {}

  void add(std::vector<Take> takes) {
    constexpr std::size_t kTakesToKnowTheLevel = 12;
    for (Take& take : takes) {
      level_.add(take);
      waiting_.push_back(std::move(take));
    }
    if (waiting_.size() >= kTakesToKnowTheLevel) save_waiting();
  }

  /// Whether there was any take.
  bool finish() {
    save_waiting();
    if (writer_) writer_->finish();
    return writer_.has_value();
  }

 private:
  void save_waiting() {
    for (const Take& take : waiting_) {
      if (level_.is_faint(take)) {
        complain(fmt::format("left out a faint sound at {:.1f} s", take.start));
        continue;
      }
      if (!folder_) {
        folder_.emplace(folder_path_, name_);
        writer_.emplace(format_, std::vector<std::string>{"path", "start", "end"});
      }
      writer_->write({folder_->save(take).string(), fixed(take.start, 3),
                      fixed(take.start + seconds_of(take), 3)});
    }
    waiting_.clear();
  }

  std::string folder_path_;
  std::string name_;
  Format format_;
  UsualLevel level_;
  std::vector<Take> waiting_;
  std::optional<TakeFolder> folder_;
  std::optional<RowWriter> writer_;
};

}  // namespace

int split_verb(Arguments& arguments) {
  std::string path;
  std::string folder;
  std::string name;
  double pause = TakeCutter::kUsualPause;
  int rate = 0;
  Format format = Format::table;
  arguments.add("FILE", path, "A word said many times, with pauses; - is standard input",
                Arguments::Need::required);
  arguments.add("-o,--output", folder, "The folder for the clips, such as words/yes",
                Arguments::Need::required);
  arguments.add("--name", name, "What the clips' names begin with, in place of FILE's name");
  Settings settings;
  settings.add("pause", pause, 0.05, 5, "The shortest pause between two takes, in seconds");
  settings.add("rate", rate, 0, 1'000'000, "Of raw sound (16-bit, little-endian, mono)");
  arguments.add(settings);
  arguments.add(format);
  arguments.parse();
  if (name.empty()) name = path == "-" ? "take" : std::filesystem::path(path).stem().string();

  AudioReader reader(path, rate);
  TakeCutter cutter(reader.rate(), pause);
  ClipWriter clips(folder, name, format);
  for (auto samples = reader.next(); !samples.empty(); samples = reader.next()) {
    clips.add(cutter.push(samples));
  }
  clips.add(cutter.finish());
  if (clips.finish()) return 0;
  throw Error(path + ": nothing in it stands out from the background; record closer, with pauses");
}

}  // namespace hymm::cli
