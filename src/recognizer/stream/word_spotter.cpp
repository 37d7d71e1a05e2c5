#include "recognizer/stream/word_spotter.h"

#include <algorithm>
#include <utility>

#include "core/numeric.h"

namespace hymm {
namespace {

// In frames.
constexpr int kLeadIn = 30;     // of background before a stretch, for weak first sounds
constexpr int kRipeAfter = 24;  // a word's end has stopped moving once this much has followed
constexpr int kDueAfter = 30;   // by now it should not wait for the next word to be judged
constexpr int kWordPause = 24;  // of background on the path parts two words as a pause does
constexpr int kCutEvery = 8;
constexpr int kLongestLull = 150;  // of a stretch in which the loop finds no word

// In usual lengths of a word.
constexpr float kSlowWord = 1.35F;
constexpr float kSlowestWord = 2;

}  // namespace

WordSpotter::WordSpotter(const Model& model, int rate)
    : model_(&model),
      front_end_(&dynamic_cast<const SpeechFrontEnd&>(*model.front_end)),
      rate_(rate),
      cutter_(WordCutter::of(model)),
      hearing_(*front_end_, rate, {}) {}

std::vector<Event> WordSpotter::push(std::span<const float> samples) {
  hearing_.push(samples, std::bind_front(&WordSpotter::look, this));
  return std::exchange(events_, {});
}

std::vector<Event> WordSpotter::finish() {
  hearing_.finish(std::bind_front(&WordSpotter::look, this));
  // A clip that is cut close around one word has no background for it to stand out from.
  const Period all{0, hearing_.powers().now()};
  const Activity& activity = hearing_.activity();
  if (activity.consumed() == 0 && all.end > 0 && all.end < activity.settings().steady) {
    look({.period = all}, true);
  }
  return std::exchange(events_, {});
}

void WordSpotter::look(const Stretch& stretch, bool ended) {
  Activity& activity = hearing_.activity();
  const Moment now = hearing_.powers().now();
  const int pause = activity.settings().pause;
  if (stretch.period.begin - activity.consumed() >= pause) context_ = Context::pause;
  const bool time_to_cut = cutter_ && now >= next_cut_ && now - stretch.period.begin > kRipeAfter &&
                           (!stretch.steady || context_ == Context::word);
  if (!stretch.closed && !ended && !time_to_cut) return;

  const Period window{std::max(activity.consumed(), stretch.period.begin - kLeadIn),
                      std::min(now, stretch.period.end + 2 * pause)};
  std::vector<Piece> pieces = cut(window, ended);
  // A long hiss, as between "six" and "seven", is no pause though it is faint.
  const bool in_a_word =
      !pieces.empty() && pieces.back().word.end == now && now - stretch.period.end < 3 * pause / 2;
  if (ended || (stretch.closed && !in_a_word)) {
    // A faint start of the next word is left for the next stretch.
    if (in_a_word && !ended && pieces.back().word.begin >= stretch.period.end) pieces.pop_back();
    // Without a pause before it, sound that holds no word is the tail of the last one.
    if (pieces.empty() && context_ == Context::pause) pieces.push_back({.period = window});
    if (!pieces.empty()) pieces.back().pause_follows = true;
    settle(pieces);
    activity.consume(stretch.period.end);
    context_ = Context::pause;
    next_cut_ = 0;
  } else if (const std::span<const Piece> rest = settle(pieces); !rest.empty()) {
    next_cut_ = now + kCutEvery;
    if (!is_ripe(rest.front())) next_cut_ = std::min(next_cut_, rest.front().word.end + kRipeAfter);
  } else {
    next_cut_ = now + kRipeAfter;
    if (pieces.empty() && window.size() > kLongestLull) {
      activity.consume(now - kLongestLull / 2);
      context_ = Context::pause;
    }
  }
}

std::vector<WordSpotter::Piece> WordSpotter::cut(Period window, bool ended) const {
  constexpr float kLeastFit = -0.3F;
  if (!cutter_) return {};
  const std::vector<WordCutter::Cut> cuts =
      cutter_->cut(hearing_.powers().rows(window),
                   ended ? WordLoop::Ending::between_words : WordLoop::Ending::anywhere);
  std::vector<Piece> pieces;
  for (int i = 0; i < length(cuts); ++i) {
    const bool last = i + 1 == length(cuts);
    const Period word{window.begin + cuts[i].frames.begin, window.begin + cuts[i].frames.end};
    const int gap = (last ? window.size() : cuts[i + 1].frames.begin) - cuts[i].frames.end;
    pieces.push_back({.period = {i == 0 ? window.begin : pieces.back().period.end,
                                 last ? window.end : word.end + gap / 2},
                      .word = word,
                      .usual_frames = cuts[i].usual_frames,
                      .pause_follows = gap >= kWordPause,
                      .sequel_fits = cuts[i].sequel_fit >= kLeastFit});
  }
  return pieces;
}

WordSpotter::Judgement WordSpotter::judge(Period period) const {
  // A cut word fits worse than a whole one, but other speech seldom points this clearly to a class.
  constexpr double kLikely = 0.001;
  constexpr double kClear = 0.9;
  // A room holds more sounds of no class than a folder of clips does.
  constexpr float kCaution = 0.15F;
  const MatrixView powers = hearing_.powers().rows(period);
  const Endpoints found = front_end_->endpoints_in(powers);
  const Answer answer = model_->recognize(front_end_->word_at(found, powers, rate_), kCaution);
  const Period word{period.begin + found.word.begin, period.begin + found.word.end};
  const bool accepted = !answer.label.empty();
  return {.event = {hearing_.seconds_at(word.begin), hearing_.seconds_at(word.end), answer.best,
                    answer.confidence},
          .word = word,
          .accepted = accepted,
          .likely = accepted || (answer.confidence >= kLikely &&
                                 std::ranges::max(answer.probabilities) >= kClear)};
}

/// Margins are for faint sounds. Noise hides those, and may cost a word its acceptance.
WordSpotter::Judgement WordSpotter::judge_alone(Period period) const {
  constexpr int kCloseMargin = 2;
  constexpr double kAudibleNoise = -35;  // decibels from the peak
  Judgement loose = judge(period);
  if (loose.accepted) return loose;
  const std::vector<float> levels =
      weighted_levels(hearing_.powers().rows(period), front_end_->loudness_weights());
  if (quantile(levels, 0.15) < std::ranges::max(levels) * power_ratio(kAudibleNoise)) return loose;
  const Judgement close = judge({std::max(period.begin, loose.word.begin - kCloseMargin),
                                 std::min(period.end, loose.word.end + 2 * kCloseMargin)});
  return close.accepted && close.event.label == loose.event.label ? close : loose;
}

bool WordSpotter::is_ripe(const Piece& piece) const {
  return piece.pause_follows || piece.word.end + kRipeAfter <= hearing_.powers().now();
}

std::span<const WordSpotter::Piece> WordSpotter::settle(std::span<const Piece> pieces) {
  while (!pieces.empty()) {
    const auto last =
        std::find_if(pieces.begin(), pieces.end() - 1, std::mem_fn(&Piece::pause_follows));
    const Run run(pieces.begin(), last + 1);
    if (context_ == Context::pause && last->pause_follows && settle_as_one_word(run)) {
      pieces = pieces.subspan(run.size());
    } else if (settle_first(run)) {
      pieces = pieces.subspan(1);
    } else {
      break;
    }
  }
  return pieces;
}

/// For a run between pauses. False if it is better taken for several words.
bool WordSpotter::settle_as_one_word(Run run) {
  const auto frames = static_cast<float>(run.back().word.end - run.front().word.begin);
  const float usual = std::ranges::max(run, {}, &Piece::usual_frames).usual_frames;
  if (run.size() > 1 && frames > kSlowestWord * usual) return false;
  const Judgement whole = judge_alone({run.front().period.begin, run.back().period.end});
  if (run.size() > 1 && frames > kSlowWord * usual) {
    double all_right = 1;
    for (const Piece& piece : run) all_right *= judge(piece.period).event.confidence;
    if (!whole.accepted || all_right > whole.event.confidence) return false;
  }
  conclude(run.back(), whole, whole.accepted);
  return true;
}

/// False if the first piece must wait for more sound.
bool WordSpotter::settle_first(Run run) {
  constexpr double kSureAlone = 0.995;
  const Piece& piece = run.front();
  const auto frames = static_cast<float>(run.back().word.end - piece.word.begin);
  const bool opens_run = context_ == Context::pause;
  const bool may_be_one_word =
      !run.back().pause_follows && frames <= kSlowWord * piece.usual_frames;
  const bool due = piece.word.end + kDueAfter <= hearing_.powers().now();
  if (!is_ripe(piece) || (opens_run && may_be_one_word)) return false;

  Judgement first = judge(piece.period);
  // With no background around it, loudness cannot tell where a word's soft ends are.
  first.event.start = hearing_.seconds_at(piece.word.begin);
  first.event.end = hearing_.seconds_at(piece.word.end);
  bool report = false;
  if (context_ == Context::word) {
    report = first.likely;
  } else if (first.accepted &&
             (first.event.confidence >= kSureAlone || (opens_run && piece.sequel_fits))) {
    report = true;
  } else if (!piece.pause_follows && (run.size() < 2 || !is_ripe(run[1]))) {
    report = due && opens_run && first.likely && piece.sequel_fits;
    if (!report) return false;
  } else if (!piece.pause_follows) {
    const Judgement second = judge(run[1].period);
    report = opens_run ? first.likely && second.likely && (first.accepted || second.accepted)
                       : first.accepted && second.accepted;
  }
  conclude(piece, first, report);
  return true;
}

void WordSpotter::conclude(const Piece& last, const Judgement& judgement, bool report) {
  if (report) events_.push_back(judgement.event);
  if (last.pause_follows) {
    context_ = Context::pause;
    hearing_.activity().consume(std::max(judgement.word.end, last.word.end));
  } else {
    context_ = report ? Context::word : Context::other_speech;
    hearing_.activity().consume(last.period.end);
  }
}

}  // namespace hymm
