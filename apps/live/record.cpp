#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "cli/verbs.h"
#include "hymm/error.h"
#include "hymm/files.h"
#include "live/microphone.h"
#include "live/stop_signal.h"
#include "live/take_files.h"

namespace hymm::cli {
namespace {

bool is_clipped(const Take& take) {
  constexpr float kFullScale = 0.999F;
  const std::vector<float>& samples = take.audio.samples;
  const auto at_the_limit =
      std::ranges::count_if(samples, [](float sample) { return std::abs(sample) >= kFullScale; });
  return at_the_limit > std::ssize(samples) / 200;
}

/// The words that a microphone hears, one by one.
class TakeListener {
 public:
  explicit TakeListener(Microphone& microphone, double pause)
      : microphone_(&microphone), cutter_(microphone.rate(), pause) {}

  Take next() {
    while (true) {
      for (Take& take : wait_for_sounds()) {
        if (level_.is_faint(take)) {
          complain("that was too faint to be the word; say it again");
          continue;
        }
        if (is_clipped(take)) complain("that was distorted; move back, or lower the input level");
        level_.add(take);
        return std::move(take);
      }
    }
  }

 private:
  std::vector<Take> wait_for_sounds() {
    constexpr int kPatienceSeconds = 15;
    const std::size_t patience = std::size_t{kPatienceSeconds} * microphone_->rate();
    for (std::size_t waited = 0;;) {
      const std::span<const float> samples = microphone_->next();
      if (std::vector<Take> takes = cutter_.push(samples); !takes.empty()) return takes;
      if (waited < patience && waited + samples.size() >= patience) {
        complain("no word heard yet; speak closer, or choose another microphone with --device");
      }
      waited += samples.size();
    }
  }

  Microphone* microphone_;
  TakeCutter cutter_;
  UsualLevel level_;
};

}  // namespace

int record_verb(Arguments& arguments) {
  std::string root;
  std::vector<std::string> labels;
  std::string name = "take";
  int takes = 5;
  double pause = TakeCutter::kUsualPause;
  MicrophoneChoice microphone_choice;
  Format format = Format::table;
  arguments.add("FOLDER", root, "Gets a folder for each class");
  arguments.add("CLASS", labels, "The words to record");
  arguments.add("--name", name, "What the files' names begin with, such as the speaker");
  Settings settings;
  settings.add("takes", takes, 1, 1000, "Of each word");
  settings.add("pause", pause, 0.05, 5, "The silence that ends a take, in seconds");
  arguments.add(settings);
  if (!microphone_choice.parse(arguments, format)) return 0;
  if (labels.empty() || std::ranges::any_of(labels, &std::string::empty)) {
    throw OptionError("name a FOLDER and each CLASS; see hymm record --help");
  }

  std::optional<RowWriter> writer;
  const auto wrap_up = [&] {
    if (writer) std::exchange(writer, {})->finish();
  };
  StopSignal stop(wrap_up);
  Microphone microphone(microphone_choice.device);
  TakeListener listener(microphone, pause);
  complain(fmt::format("recording from \"{}\"; Ctrl-C stops, and keeps the takes so far",
                       microphone.name()));
  // Going round the words varies the takes more than repeating each does.
  for (int round = 1; round <= takes; ++round) {
    for (const std::string& label : labels) {
      fmt::print(stderr, "Say \"{}\" ({} of {})\n", printable(label), round, takes);
      const Take take = listener.next();
      const auto lock = stop.hold();
      // Made only now, as training refuses an empty class folder.
      TakeFolder folder(std::filesystem::path(root) / folder_name_of(label), name);
      const std::string path = folder.save(take).string();
      if (!writer)
        writer.emplace(format, std::vector<std::string>{"path", "label", "seconds"}, true);
      writer->write({path, label, fixed(seconds_of(take), 2)});
    }
  }
  const auto lock = stop.hold();
  wrap_up();
  return 0;
}

}  // namespace hymm::cli
