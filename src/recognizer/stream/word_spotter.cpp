#include "recognizer/stream/word_spotter.h"

#include <algorithm>
#include <utility>

#include "core/numeric.h"

namespace hymm {
namespace {

// In frames.
constexpr int kLeadIn = 30;       // of background before a stretch, for weak first sounds
constexpr int kRipeAfter = 26;    // a word's end has stopped moving once this much has followed
constexpr int kWordPause = 24;    // of background on the path parts two words as a pause does
constexpr int kCutInterval = 28;  // so that a word that ends now is just ripe at the next cut

}  // namespace

WordSpotter::WordSpotter(const Model& model, int rate)
    : model_(&model),
      front_end_(&dynamic_cast<const SpeechFrontEnd&>(*model.front_end)),
      cutter_(WordCutter::of(model)),
      hearing_(*front_end_, rate, {}) {}

std::vector<Event> WordSpotter::push(std::span<const float> samples) {
  hearing_.push(samples, std::bind_front(&WordSpotter::look, this));
  return std::exchange(events_, {});
}

std::vector<Event> WordSpotter::finish() {
  hearing_.finish(std::bind_front(&WordSpotter::look, this));
  return std::exchange(events_, {});
}

void WordSpotter::look(const Stretch& stretch, bool ended) {
  Activity& activity = hearing_.activity();
  const Moment now = hearing_.powers().now();
  const Moment silence = now - stretch.period.end;
  const int pause = activity.settings().pause;
  if (stretch.period.begin - activity.consumed() >= pause) context_ = Context::pause;
  next_cut_ = std::max(next_cut_, stretch.period.begin + kCutInterval + kRipeAfter / 2);
  if (!stretch.closed && !ended && (!cutter_ || now < next_cut_)) return;

  const Period window{std::max(activity.consumed(), stretch.period.begin - kLeadIn),
                      std::min(now, stretch.period.end + 2 * pause)};
  const std::vector<Piece> pieces = cut(window, ended);
  // A long hiss, as between "six" and "seven", is no pause though it is faint.
  const bool in_a_word = !pieces.empty() && pieces.back().word_end == now && silence < 2 * pause;
  if (ended || (stretch.closed && !in_a_word)) {
    settle_closed(pieces, window);
    activity.consume(stretch.period.end);
    context_ = Context::pause;
    next_cut_ = 0;
  } else {
    settle_open(pieces, window);
  }
}

std::vector<WordSpotter::Piece> WordSpotter::cut(Period window, bool ended) const {
  constexpr float kLeastFit = -0.3F;
  if (!cutter_) return {};
  const std::vector<WordCutter::Cut> cuts =
      cutter_->cut(hearing_.powers().rows(window), front_end_->endpoint_settings().click,
                   ended ? WordLoop::Ending::between_words : WordLoop::Ending::anywhere);
  std::vector<Piece> pieces;
  for (int i = 0; i < length(cuts); ++i) {
    const bool last = i + 1 == length(cuts);
    const int end = cuts[i].frames.end;
    const int gap = (last ? window.size() : cuts[i + 1].frames.begin) - end;
    pieces.push_back({.period = {i == 0 ? window.begin : pieces.back().period.end,
                                 last ? window.end : window.begin + end + gap / 2},
                      .word_end = window.begin + end,
                      .pause_follows = gap >= kWordPause,
                      .sequel_fits = cuts[i].sequel_fit >= kLeastFit});
  }
  return pieces;
}

WordSpotter::Judgement WordSpotter::judge(Period period) const {
  constexpr double kLikely = 0.5;
  const MatrixView powers = hearing_.powers().rows(period);
  const Answer answer = model_->recognize(front_end_->word_in(powers));
  const FrameRange word =
      find_endpoints(powers, front_end_->loudness_weights(), front_end_->endpoint_settings()).word;
  const bool accepted = !answer.label.empty();
  return {.event = {hearing_.seconds_at(period.begin + word.begin),
                    hearing_.seconds_at(period.begin + word.end), answer.best, answer.confidence},
          .end = period.begin + word.end,
          .accepted = accepted,
          .likely = accepted || answer.confidence >= kLikely};
}

/// Reports or drops the first piece, unless that must wait for a second one.
bool WordSpotter::settle_first(std::span<const Piece> pieces) {
  const Piece& piece = pieces.front();
  const Judgement first = judge(piece.period);
  bool report = false;
  if (context_ == Context::word) {
    report = first.likely;
  } else if (piece.pause_follows) {
    report = first.accepted && context_ == Context::pause;
  } else if (first.accepted && piece.sequel_fits && context_ == Context::pause) {
    report = true;
  } else if (pieces.size() < 2) {
    return false;
  } else if (first.likely) {
    const Judgement second = judge(pieces[1].period);
    report = context_ == Context::pause ? second.likely && (first.accepted || second.accepted)
                                        : first.accepted && second.accepted;
  }
  if (report) events_.push_back(first.event);
  context_ = piece.pause_follows ? Context::pause : report ? Context::word : Context::other_speech;
  hearing_.activity().consume(piece.pause_follows ? std::max(first.end, piece.word_end)
                                                  : piece.period.end);
  return true;
}

void WordSpotter::settle_open(std::span<const Piece> pieces, Period window) {
  constexpr int kLongestLull = 150;
  const Moment now = hearing_.powers().now();
  const auto unripe = std::ranges::find_if(
      pieces, [&](const Piece& piece) { return piece.word_end + kRipeAfter > now; });
  next_cut_ = unripe == pieces.end() ? now + kCutInterval : unripe->word_end + kRipeAfter;
  std::span<const Piece> ripe(pieces.begin(), unripe);
  while (!ripe.empty() && settle_first(ripe)) ripe = ripe.subspan(1);
  if (pieces.empty() && window.size() > kLongestLull) {
    hearing_.activity().consume(window.end - kLongestLull / 2);
    context_ = Context::pause;
  }
}

void WordSpotter::settle_closed(std::span<const Piece> pieces, Period window) {
  std::vector<Piece> rest(pieces.begin(), pieces.end());
  if (rest.empty() && context_ != Context::pause) return;  // the tail of the last piece
  if (rest.empty()) rest.push_back({.period = window, .word_end = window.begin});
  rest.back().pause_follows = true;
  const bool alone = context_ == Context::pause;
  const std::size_t before = events_.size();
  for (std::size_t i = 0; i < rest.size(); ++i) settle_first(std::span(rest).subspan(i));
  if (alone && rest.size() > 1 && events_.size() == before) {
    if (const Judgement whole = judge(window); whole.accepted) events_.push_back(whole.event);
  }
}

}  // namespace hymm
