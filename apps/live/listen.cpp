#include <fmt/format.h>

#include <optional>
#include <utility>

#include "cli/verbs.h"
#include "hymm/error.h"
#include "hymm/stream.h"
#include "live/microphone.h"
#include "live/stop_signal.h"

namespace hymm::cli {
namespace {

/// Feeds a stream from one source, and prints its events.
class Listening {
 public:
  Listening(Recognizer recognizer, StreamOptions options, Format format)
      : recognizer_(std::move(recognizer)), options_(std::move(options)), format_(format) {}

  /// From an AudioReader or a Microphone.
  template <class Source>
  void hear(Source& source) {
    start(source.rate(), {});
    for (auto samples = source.next(); !samples.empty(); samples = source.next()) push(samples);
  }

  void follow(SeriesReader& reader) {
    start(reader.rate(), reader.channels());
    const int channels = reader.channel_count();
    while (const auto step = reader.next()) {
      push(MatrixView{step->values.data(), 1, channels, channels});
    }
  }

  void finish() {
    const auto lock = stop_.hold();
    wrap_up();
  }

 private:
  void start(double rate, const std::vector<std::string>& channels) {
    const auto lock = stop_.hold();
    options_.rate = rate;
    options_.channels = channels;
    stream_.emplace(recognizer_, options_);
    writer_.emplace(format_, std::vector<std::string>{"start", "end", "label", "confidence"}, true);
  }

  template <class Chunk>
  void push(Chunk chunk) {
    const auto lock = stop_.hold();
    print(stream_->push(chunk));
  }

  void print(const std::vector<Event>& events) {
    const int decimals = options_.rate > 0 ? 3 : 0;
    for (const Event& event : events) {
      writer_->write({fixed(event.start, decimals), fixed(event.end, decimals), event.label,
                      precise(event.confidence, 3)});
    }
  }

  void wrap_up() {
    if (!writer_) return;
    print(stream_->finish());
    std::exchange(writer_, {})->finish();
  }

  Recognizer recognizer_;
  StreamOptions options_;
  Format format_;
  std::optional<Stream> stream_;
  std::optional<RowWriter> writer_;
  StopSignal stop_{[this] { wrap_up(); }};
};

}  // namespace

int listen_verb(Arguments& arguments) {
  std::string model_path;
  std::string path;
  StreamOptions options;
  MicrophoneChoice microphone_choice;
  Format format = Format::table;
  double rate = 0;
  arguments.add("MODEL", model_path, "A model file");
  arguments.add("FILE", path,
                "Sound or a table, or - for standard input; without it, the microphone");
  arguments.add("--wake", options.wake, "Report other classes only soon after this one");
  Settings settings;
  settings.add("wake-window", options.wake_window, 0.01, 1e9,
               "How soon, in seconds; in rows for a table that has no rate");
  settings.add("wake-confidence", options.wake_confidence, 0, 1, "What the wake word needs");
  settings.add("rate", rate, 0, 1e9,
               "Of raw sound (16-bit, little-endian, mono), or of a table with no time column");
  arguments.add(settings);
  if (!microphone_choice.parse(arguments, format)) return 0;
  if (model_path.empty()) throw OptionError("MODEL is required; see hymm listen --help");
  if (!path.empty() && !microphone_choice.device.empty()) {
    throw OptionError("give either FILE or --device, not both");
  }

  const Recognizer recognizer = Recognizer::load(model_path);
  const InputKind kind = recognizer.input();
  if (kind == InputKind::character || kind == InputKind::signature) {
    throw Error(model_path + ": is a model of pictures, which come as no stream; use predict");
  }
  Listening listening(recognizer, options, format);
  try {
    if (kind != InputKind::speech) {
      SeriesReader reader(path.empty() ? "-" : path, {.rate = rate});
      listening.follow(reader);
    } else if (!path.empty()) {
      AudioReader reader(path, static_cast<int>(rate));
      listening.hear(reader);
    } else {
      Microphone microphone(microphone_choice.device);
      complain(fmt::format("listening to \"{}\"; Ctrl-C stops", microphone.name()));
      listening.hear(microphone);
    }
  } catch (const Error&) {
    listening.finish();  // what came before the fault is still reported, and JSON is closed
    throw;
  }
  listening.finish();
  return 0;
}

}  // namespace hymm::cli
