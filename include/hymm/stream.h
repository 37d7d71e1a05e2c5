// Finding words in endless sound, and gestures in endless sensor readings.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "hymm/matrix.h"
#include "hymm/recognizer.h"

namespace hymm {

/// A word or a gesture. Times are seconds since the stream began, or step numbers from 0 for a
/// series whose rate is unknown.
struct Event {
  double start = 0;
  double end = 0;
  std::string label;
  double confidence = 0;  ///< as in Answer

  bool operator==(const Event&) const = default;
};

struct StreamOptions {
  /// Samples or steps per second. Sound needs it; 0 is a series whose rate is unknown.
  double rate = 0;
  /// The names of a series' columns, or empty when they have none.
  std::vector<std::string> channels;
  /// If not empty, other classes are reported only when they begin soon after this one.
  std::string wake;
  /// How soon, in the unit of Event's times. Each reported event starts the wait anew.
  double wake_window = 3;
  /// What the wake word needs. It is high, as a false wake lets further false words through.
  double wake_confidence = 0.995;
};

/// Reports what a recognizer knows, and nothing else, as its signal arrives. The events do not
/// depend on how the signal is cut into chunks, and memory does not grow with its length.
/// A stream is for one thread at a time; any number of streams may share a recognizer.
class Stream {
 public:
  /// Throws Error for a model of pictures, and OptionError for options that do not suit the model.
  Stream(Recognizer recognizer, const StreamOptions& options);
  Stream(Stream&&) noexcept;
  Stream& operator=(Stream&&) noexcept;
  ~Stream();

  /// Takes mono sound, with a full scale of 1, and returns the events that it completes.
  std::vector<Event> push(std::span<const float> samples);
  /// The same for a series: a row per step, a column per channel.
  std::vector<Event> push(MatrixView steps);
  /// The events that were still open when the signal ended. Nothing may be pushed afterwards.
  std::vector<Event> finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hymm
