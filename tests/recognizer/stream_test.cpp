// Streams of made-up words, each a tune of three notes, and of made-up gestures.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "core/numeric.h"
#include "hymm/hymm.h"
#include "recognizer/stream/activity.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

using ::testing::IsEmpty;

constexpr int kStreamRate = 8000;
constexpr double kTuneSeconds = 0.48;

/// Sound as it is put together. 'a', 'b' and 'c' are the vocabulary, and 'x' is not.
class Scene {
 public:
  explicit Scene(int seed, int rate = kStreamRate) : audio{.rate = rate}, random_(seed) {}

  Scene& say(std::string_view words) {
    static const std::map<char, std::array<double, 3>> kTunes = {{'a', {400, 900, 1600}},
                                                                 {'b', {2100, 1200, 600}},
                                                                 {'c', {750, 2600, 1400}},
                                                                 {'x', {3200, 300, 3500}}};
    for (const char word : words) {
      starts.push_back(seconds());
      for (int k = 0; k < 3; ++k) {
        const double note = kTunes.at(word)[k];
        const double level = k == 1 ? loudness : loudness / 3;
        const double turn = 2 * std::numbers::pi * note * random_.factor(1.03F) / audio.rate;
        const int size = nearest_int(kTuneSeconds / 3 * random_.factor(1.1F) * audio.rate);
        for (int n = 0; n < size; ++n) {
          add(level * std::sin(turn * n) * std::sqrt(std::sin(std::numbers::pi * n / size)));
        }
      }
      ends.push_back(seconds());
    }
    return *this;
  }

  Scene& wait(double pause) {
    for (int n = 0; n < pause * audio.rate; ++n) add(0);
    return *this;
  }

  double seconds() const { return static_cast<double>(audio.samples.size()) / audio.rate; }

  Audio audio;
  double loudness = 0.2;
  float noise = 0.002F;
  std::vector<double> starts;
  std::vector<double> ends;

 private:
  void add(double sample) {
    audio.samples.push_back(static_cast<float>(sample) + random_.uniform(-noise, noise));
  }

  Random random_;
};

Recognizer train_on_tunes(Method method, std::string_view words) {
  std::vector<Example> examples;
  for (int i = 0; i < 8 * length(words); ++i) {
    const std::string word(1, words[i % length(words)]);
    Scene scene(i);
    scene.noise *= static_cast<float>(1 + i % 4);
    scene.wait(0.2 * (i % 2)).say(word).wait(0.1 * (i / 2 % 3));
    examples.push_back({.name = std::to_string(i),
                        .label = word,
                        .signal = std::make_shared<const Signal>(scene.audio)});
  }
  return train(examples, {.method = method, .give_up = 0.001}, {.threads = 1}).recognizer;
}

const Recognizer& tune_model() {
  static const Recognizer kModel = train_on_tunes(Method::hmm, "abc");
  return kModel;
}

template <class Item>
void append_all(std::vector<Item>& all, const std::vector<Item>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// Pushes chunks of these sizes, round and round.
std::vector<Event> events_in(const Audio& audio, const Recognizer& model = tune_model(),
                             StreamOptions options = {}, std::vector<int> sizes = {1 << 30}) {
  options.rate = audio.rate;
  Stream stream(model, options);
  std::vector<Event> events;
  std::span<const float> rest = audio.samples;
  for (std::size_t i = 0; !rest.empty(); ++i) {
    const int size = std::min(sizes[i % sizes.size()], length(rest));
    append_all(events, stream.push(rest.first(size)));
    rest = rest.subspan(size);
  }
  append_all(events, stream.finish());
  return events;
}

std::string spelt(const std::vector<Event>& events) {
  std::string labels;
  for (const Event& event : events) labels += event.label;
  return labels;
}

TEST(Stream, TimesWordsWithAndWithoutPausesAndReportsThemPromptly) {
  Scene scene(100);
  scene.wait(1).say("a").wait(0.35).say("b").wait(1).say("caab").wait(1);
  Stream stream(tune_model(), {.rate = kStreamRate});
  std::vector<Event> events;
  constexpr int kChunk = kStreamRate / 100;
  for (int sent = kChunk; sent <= length(scene.audio.samples); sent += kChunk) {
    for (const Event& event :
         stream.push(std::span(scene.audio.samples).subspan(sent - kChunk, kChunk))) {
      const std::size_t word = events.size();
      EXPECT_NEAR(event.start, scene.starts.at(word), 0.06);
      EXPECT_NEAR(event.end, scene.ends.at(word), 0.06);
      EXPECT_LT(1.0 * sent / kStreamRate, scene.ends.at(word) + 0.4);
      events.push_back(event);
    }
  }
  EXPECT_EQ(spelt(events), "abcaab");
}

RC_GTEST_PROP(Stream, GivesTheSameEventsForAnyChunks, ()) {
  static const std::array<Audio, 2> kSounds = {
      Scene(1).wait(0.2).say("ab").wait(0.4).say("c").audio,
      Scene(2, 11025).say("b").wait(0.4).say("ca").audio};
  static const std::array<std::vector<Event>, 2> kEvents = {events_in(kSounds[0]),
                                                            events_in(kSounds[1])};
  const int which = *rc::gen::element(0, 1);
  auto sizes = *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 3000));
  sizes.push_back(*rc::gen::inRange(1, 200));
  RC_ASSERT(kEvents[which].size() == 3U);
  RC_ASSERT(events_in(kSounds[which], tune_model(), {}, sizes) == kEvents[which]);
}

TEST(Stream, FindsAWordThatFillsIt) { EXPECT_EQ(spelt(events_in(Scene(3).say("b").audio)), "b"); }

TEST(Stream, IgnoresOtherSoundsAndSilence) {
  EXPECT_EQ(spelt(events_in(Scene(4).wait(1).say("x").wait(1).say("a").wait(1).say("xxx").audio)),
            "a");
  EXPECT_THAT(events_in({std::vector<float>(kStreamRate), kStreamRate}), IsEmpty());
  EXPECT_THAT(events_in({{}, kStreamRate}), IsEmpty());
}

TEST(Stream, FollowsTheNoiseAndTheLevel) {
  Scene scene(5);
  scene.noise = 0;
  scene.wait(0.5);
  for (const float gain : {0.03F, 3.0F, 0.1F}) {
    scene.noise = 0.004F * gain;
    scene.loudness = 0.2 * gain;
    scene.wait(2).say("a").wait(0.5).say("c").wait(0.5);
  }
  EXPECT_EQ(spelt(events_in(scene.audio)), "acacac");
}

TEST(Activity, HearsSpeechThatGoesOnFaintlyAfterAWordIsConsumed) {
  Activity activity({});
  const auto hold = [&](double decibels, int steps) {
    for (int t = 0; t < steps; ++t) activity.add(power_ratio(decibels));
    return activity.find();
  };
  hold(-80, 100);
  ASSERT_TRUE(hold(0, 30));
  activity.consume(130);
  EXPECT_FALSE(hold(-28, 12));
  EXPECT_EQ(hold(-3, 20).value_or(Stretch()).period.begin, 130);
}

TEST(Stream, ReportsOtherWordsOnlySoonAfterTheWakeWord) {
  Scene scene(6);
  scene.say("b").wait(0.5).say("a").wait(0.5).say("c").wait(0.5).say("b").wait(1.5).say("c");
  EXPECT_EQ(spelt(events_in(scene.audio, tune_model(), {.wake = "a", .wake_window = 1})), "acb");
  EXPECT_THAT(events_in(scene.audio, tune_model(), {.wake = "a", .wake_confidence = 1}), IsEmpty());
}

TEST(Stream, HearsWordsBetweenPausesWithThePapersMethods) {
  const Audio audio = Scene(8).wait(0.5).say("b").wait(0.5).say("a").wait(0.5).audio;
  for (const Method method : {Method::segment_svm, Method::committee}) {
    EXPECT_EQ(spelt(events_in(audio, train_on_tunes(method, "ab"))), "ba") << name_of(method);
  }
}

TEST(Stream, RefusesMisuseAndGoesOn) {
  EXPECT_THROW(Stream(tune_model(), {}), OptionError);
  EXPECT_THROW(Stream(tune_model(), {.rate = kStreamRate, .wake = "z"}), OptionError);
  Stream stream(tune_model(), {.rate = kStreamRate});
  EXPECT_THROW(stream.push(Matrix(4, 1).view()), Error);
  EXPECT_THROW(stream.push(std::vector<float>{0, NAN}), Error);
  EXPECT_EQ(spelt(stream.push(Scene(9).say("a").wait(0.5).audio.samples)), "a");
  stream.finish();
  EXPECT_THROW(stream.push(std::vector<float>(1)), Error);
}

TEST(TakeCutter, GivesEachWordWithItsMargins) {
  Scene scene(10, 22050);
  scene.wait(0.6).say("a").wait(0.5).say("x").wait(0.2).say("b").wait(2).say("c");
  TakeCutter cutter(scene.audio.rate);
  std::vector<Take> takes = cutter.push(scene.audio.samples);
  append_all(takes, cutter.finish());
  ASSERT_EQ(takes.size(), 3U);
  const Take& middle = takes[1];
  EXPECT_NEAR(middle.start, scene.starts[1] - 0.2, 0.05);
  EXPECT_NEAR(middle.start + length(middle.audio.samples) / 22050.0, scene.ends[2] + 0.2, 0.05);
  EXPECT_TRUE(std::equal(middle.audio.samples.begin(), middle.audio.samples.end(),
                         scene.audio.samples.begin() + nearest_int(middle.start * 22050)));
}

constexpr int kGestureSteps = 60;

/// From rest to rest, on two channels whose units differ a thousandfold. Gesture 0 is the rest.
Matrix gesture(int kind, int steps, Random& random) {
  Matrix values(steps, 2);
  for (int t = 0; t < steps; ++t) {
    const double phase = 2 * std::numbers::pi * t / steps;
    values(t, 0) = static_cast<float>(9.8 + std::sin(kind * phase) + 0.02 * random.normal());
    values(t, 1) = static_cast<float>(1000 * std::sin(kind * phase / 2) + 20 * random.normal());
  }
  return values;
}

const Recognizer& gesture_model() {
  static const Recognizer kModel = [] {
    Random random(1);
    std::vector<Example> examples;
    for (int i = 0; i < 16; ++i) {
      const Series series{gesture(1 + i % 2, kGestureSteps - 8 + i, random), {"tilt", "turn"}, 50};
      examples.push_back({.name = std::to_string(i),
                          .label = std::to_string(1 + i % 2),
                          .signal = std::make_shared<const Signal>(series)});
    }
    return train(examples, {.method = Method::hmm, .give_up = 0.001}, {.threads = 1}).recognizer;
  }();
  return kModel;
}

Matrix gestures_between_rests(int steps) {
  Random random(2);
  std::vector<Matrix> parts;
  for (const int kind : {0, 2, 0, 1, 0, 0, 0, 2}) parts.push_back(gesture(kind, steps, random));
  return stack_rows(parts);
}

std::vector<Event> gestures_in(const Matrix& steps, const StreamOptions& options, int chunk) {
  Stream stream(gesture_model(), options);
  std::vector<Event> events;
  for (int t = 0; t < steps.rows(); t += chunk) {
    append_all(events, stream.push(steps.view().row_range(t, std::min(chunk, steps.rows() - t))));
  }
  append_all(events, stream.finish());
  return events;
}

TEST(GestureStream, FindsGesturesInAnyChunks) {
  const Matrix steps = gestures_between_rests(kGestureSteps);
  const std::vector<Event> events = gestures_in(steps, {}, 1);
  ASSERT_EQ(spelt(events), "212");
  EXPECT_NEAR(events[1].start, 3 * kGestureSteps, 4);
  EXPECT_NEAR(events[1].end, 4 * kGestureSteps, 4);
  for (const int chunk : {7, 1000}) EXPECT_EQ(gestures_in(steps, {}, chunk), events);
}

TEST(GestureStream, TakesADriftForRest) {
  Matrix steps = gestures_between_rests(kGestureSteps);
  // A slow nod, between the second gesture and the third.
  for (int t = 0; t < 3 * kGestureSteps; ++t) {
    steps(4 * kGestureSteps + t, 0) += 3 - 3 * std::abs(t / (1.5F * kGestureSteps) - 1);
  }
  const std::vector<Event> events = gestures_in(steps, {}, 1);
  ASSERT_EQ(spelt(events), "212");
  EXPECT_NEAR(events[1].end, 4 * kGestureSteps, 4);
}

TEST(GestureStream, MatchesChannelsByNameAtAnotherRate) {
  const Matrix steps = gestures_between_rests(4 * kGestureSteps);
  const Matrix swapped = transpose(select_rows(transpose(steps), std::vector<int>{1, 0}));
  const auto events = gestures_in(swapped, {.rate = 200, .channels = {"turn", "tilt"}}, 50);
  ASSERT_EQ(spelt(events), "212");
  EXPECT_NEAR(events[0].start, 1.2, 0.1);
  EXPECT_THROW(Stream(gesture_model(), {.channels = {"tilt", "heat"}}), Error);
}

}  // namespace
}  // namespace hymm::testing
