#include "evaluation/examiner.h"

#include <algorithm>

#include "core/fail.h"
#include "core/numeric.h"
#include "evaluation/metrics.h"
#include "evaluation/survey.h"

namespace hymm::evaluation {

Examiner::Examiner(const Evaluation& evaluation, const EvaluateOptions& options, bool sound)
    : evaluation_(evaluation),
      noises_(options.noises),
      random_(options.seed),
      ask_members_(options.for_report) {
  if (!sound && !noises_.empty()) throw OptionError("noise can be added to sound only");
  if (sound && noises_.empty() && options.for_report) noises_.push_back({.snrs = {30, 20, 10, 0}});
  for (const Noise& noise : noises_) mixers_.emplace_back(noise);
  start_scores();
}

Responses Examiner::ask(const Recognizer& recognizer, const Item& item, const Signal& signal,
                        int split) {
  Responses responses;
  const auto put = [&](const Signal& question) {
    const Answer answer = recognizer.recognize(question);
    responses.trials.push_back({item.example, split, item.label,
                                find_label(evaluation_, answer.best), answer.confidence,
                                answer.label.empty()});
  };
  put(signal);
  if (!noises_.empty() && !std::holds_alternative<Audio>(signal)) {
    fail("is not sound, as other examples are; keep one kind of input in a data set");
  }
  for (int n = 0; n < length(noises_); ++n) {
    for (const double snr : noises_[n].snrs) {
      put(mixers_[n].mix(std::get<Audio>(signal), snr, random_.fork(item.fingerprint)));
    }
  }
  if (ask_members_ && item.label != evaluation_.unknown_label()) {
    responses.opinions = recognizer.opinions(signal);
  }
  return responses;
}

void Examiner::record(const Responses& responses) {
  for (int c = 0; c < length(scores_); ++c) scores_[c].trials.push_back(responses.trials[c]);
  record_opinions(responses);
}

void Examiner::record_opinions(const Responses& responses) {
  const std::string& truth = evaluation_.labels[responses.trials.front().label];
  const auto right = std::ranges::count(responses.opinions, truth, &MemberOpinion::best);
  std::vector<MemberScore>& members = scores_.front().members;
  for (const MemberOpinion& opinion : responses.opinions) {
    auto member = std::ranges::find(members, opinion.member, &MemberScore::name);
    if (member == members.end()) member = members.insert(member, {.name = opinion.member});
    member->right.add(opinion.best == truth);
    member->weight += (opinion.weight - member->weight) / member->right.total;
    if (opinion.best == truth && right == 1) ++member->only_right;
  }
}

std::vector<Score> Examiner::take_scores(const std::string& method, double train_seconds) {
  std::vector<Score> scores = std::move(scores_);
  start_scores();
  for (Score& score : scores) {
    score.method = method;
    score.train_seconds = train_seconds;
    summarize(evaluation_, score);
  }
  return scores;
}

void Examiner::start_scores() {
  scores_.assign(1, {});
  for (const Noise& noise : noises_) {
    for (const double snr : noise.snrs) scores_.push_back({.noise = noise.name, .snr = snr});
  }
}

}  // namespace hymm::evaluation
