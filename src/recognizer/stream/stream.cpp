#include "hymm/stream.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "core/fail.h"
#include "core/limits.h"
#include "core/numeric.h"
#include "recognizer/stream/gesture_spotter.h"
#include "recognizer/stream/word_spotter.h"

namespace hymm {
namespace {

void check_options(const Recognizer& recognizer, const StreamOptions& options) {
  if (recognizer.input() == InputKind::character || recognizer.input() == InputKind::signature) {
    fail("the model is for pictures, which do not come as a stream; use predict");
  }
  const std::vector<std::string>& classes = recognizer.classes();
  if (!options.wake.empty() && std::ranges::find(classes, options.wake) == classes.end()) {
    throw OptionError(fmt::format(
        "the wake word \"{}\" is not a class of the model; inspect lists them", options.wake));
  }
  if (!(options.wake_window > 0)) throw OptionError("the wake window must be above 0");
  if (!(options.wake_confidence >= 0 && options.wake_confidence <= 1)) {
    throw OptionError("the wake confidence must be from 0 to 1");
  }
  if (!(options.rate >= 0 && std::isfinite(options.rate))) {
    throw OptionError("the rate must be a finite number, and not negative");
  }
  if (recognizer.input() == InputKind::speech &&
      (options.rate < limits::kLowestSampleRate || options.rate > limits::kHighestSampleRate)) {
    throw OptionError(fmt::format("a stream of sound needs its rate, from {} to {} Hz",
                                  limits::kLowestSampleRate, limits::kHighestSampleRate));
  }
}

/// Lets other classes through only soon after the wake word.
class WakeGate {
 public:
  explicit WakeGate(const StreamOptions& options)
      : wake_(options.wake), window_(options.wake_window), sure_(options.wake_confidence) {}

  std::vector<Event> filter(std::vector<Event> events) {
    if (wake_.empty()) return events;
    std::vector<Event> passed;
    for (Event& event : events) {
      const bool wakes = event.label == wake_ && event.confidence >= sure_;
      if (!wakes && event.start > awake_until_) continue;
      awake_until_ = event.end + window_;
      passed.push_back(std::move(event));
    }
    return passed;
  }

 private:
  std::string wake_;
  double window_;
  double sure_;
  double awake_until_ = -std::numeric_limits<double>::infinity();
};

}  // namespace

struct Stream::State {
  Recognizer recognizer;  // keeps the spotter's model alive
  WakeGate gate;
  std::optional<WordSpotter> words;
  std::optional<GestureSpotter> gestures;  // where there are no words
  bool finished = false;

  void check_open() const {
    if (finished) fail("the stream has been finished; make a new one");
  }
};

Stream::Stream(Recognizer recognizer, const StreamOptions& options)
    : state_(new State{std::move(recognizer), WakeGate(options)}) {
  check_options(state_->recognizer, options);
  const Model& model = state_->recognizer.model();
  if (state_->recognizer.input() == InputKind::speech) {
    state_->words.emplace(model, nearest_int(options.rate));
  } else {
    state_->gestures.emplace(model, options);
  }
}

Stream::Stream(Stream&&) noexcept = default;
Stream& Stream::operator=(Stream&&) noexcept = default;
Stream::~Stream() = default;

std::vector<Event> Stream::push(std::span<const float> samples) {
  state_->check_open();
  if (!state_->words) fail("this is sound, but the model reads series");
  return state_->gate.filter(state_->words->push(samples));
}

std::vector<Event> Stream::push(MatrixView steps) {
  state_->check_open();
  if (!state_->gestures) fail("this is a series, but the model is for sound");
  return state_->gate.filter(state_->gestures->push(steps));
}

std::vector<Event> Stream::finish() {
  if (std::exchange(state_->finished, true)) return {};
  return state_->gate.filter(state_->words ? state_->words->finish() : state_->gestures->finish());
}

}  // namespace hymm
