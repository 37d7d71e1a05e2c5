#include "recognizer/fusion.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/limits.h"
#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "recognizer/weighing.h"

namespace hymm {
namespace {

std::vector<std::vector<float>> scores_of_probe(std::span<const Evidence* const> members,
                                                int probe) {
  std::vector<std::vector<float>> scores;
  for (const Evidence* member : members) scores.push_back(member->probe_scores[probe]);
  return scores;
}

/// Shares out what `candidates` hold in `probabilities` anew, by the softmax of `fused`.
void redistribute(std::span<const int> candidates, const std::vector<float>& fused, int best,
                  std::vector<double>& probabilities) {
  double held = 0;
  double total = 0;
  for (int i = 0; i < length(candidates); ++i) {
    double& probability = probabilities[candidates[i]];
    held += probability;
    total += probability = std::exp(static_cast<double>(fused[i]) - fused[best]);
  }
  for (const int candidate : candidates) probabilities[candidate] *= held / total;
}

template <class T>
void keep_only(std::vector<T>& items, const std::vector<int>& kept) {
  std::vector<T> result;
  result.reserve(kept.size());
  for (const int i : kept) result.push_back(items[i]);
  items = std::move(result);
}

}  // namespace

Fusion::Fusion(std::span<const Evidence> evidence, std::span<const Probe> probes, double give_up,
               bool by_group)
    : shares_(evidence.size()) {
  constexpr float kMarginWeight = 0.3F;
  std::vector<const Evidence*> members;
  std::vector<float> fit_weights;
  for (int m = 0; m < length(evidence); ++m) {
    if (evidence[m].role.weight <= 0) continue;
    members.push_back(&evidence[m]);
    fit_weights.push_back(evidence[m].role.fit_weight);
    stages_.push_back({m, weigh_members(members, probes), fit_weights, kMarginWeight});
  }
  calibrate(members, probes, give_up, by_group);
  for (int k = 0; k < length(members); ++k) {
    shares_[stages_[k].member] = stages_.back().weights[k] / members[k]->role.weight;
  }
  kernels::scale_in_place(shares_, 1 / kernels::sum(shares_));
}

void Fusion::calibrate(std::span<const Evidence* const> members, std::span<const Probe> probes,
                       double give_up, bool by_group) {
  // A few speakers or writers say less about the next one than their many examples suggest.
  const double worth = by_group ? 0.25 : 1;
  constexpr float kLeastDecisive = 6;  // a wrong answer once in 400
  for (int k = 0; k < length(stages_); ++k) {
    Stage& stage = stages_[k];
    const auto asked = members.first(k + 1);
    std::vector<float> fits;
    for (const int probe : scored_by_all(asked, length(probes))) {
      if (!probes[probe].varied || probes[probe].stands_in)
        fits.push_back(read(stage, scores_of_probe(asked, probe)).fit);
    }
    stage.familiarity =
        Familiarity(std::move(fits), give_up, members[k]->role.doubtful_share, worth);

    // No margin is decisive that the whole committee has been seen to put right.
    stage.decisive_margin = kLeastDecisive;
    for (const int probe : scored_by_all(members, length(probes))) {
      const std::vector<std::vector<float>> scores = scores_of_probe(members, probe);
      const Reading early = read(stage, scores);
      const int label = probes[probe].label;
      if (early.best != label && stage.familiarity.beyond_doubt(early.fit) &&
          read(stages_.back(), scores).best == label) {
        stage.decisive_margin = std::max(stage.decisive_margin, early.margin + 1);
      }
    }
  }
}

Fusion::Fusion(const Record& record, int members)
    : shares_(record.floats("shares", members)),
      shortlist_size_(record.integer("shortlist_size", 2, limits::kClasses + 1)),
      shortlist_margin_(static_cast<float>(record.number("shortlist_margin", 0))),
      sure_probability_(record.number("sure_probability", 0, 1)),
      hopeless_probability_(record.number("hopeless_probability", 0, 1)),
      glance_margin_(static_cast<float>(record.number("glance_margin", 0))) {
  for (const Record& stage : record.children("stages")) {
    const int asked = length(stages_) + 1;
    stages_.push_back({stage.integer("member", 0, members - 1), stage.floats("weights", asked),
                       stage.floats("fit_weights", asked),
                       static_cast<float>(stage.number("margin_weight")),
                       static_cast<float>(stage.number("decisive_margin")),
                       Familiarity(stage.child("familiarity"))});
  }
  check_loaded(!stages_.empty(), "a stage of fusion");
}

Record Fusion::save() const {
  std::vector<Record> stages(stages_.size());
  for (int k = 0; k < length(stages_); ++k) {
    stages[k]
        .set("member", stages_[k].member)
        .set("weights", stages_[k].weights)
        .set("fit_weights", stages_[k].fit_weights)
        .set("margin_weight", stages_[k].margin_weight)
        .set("decisive_margin", stages_[k].decisive_margin)
        .set("familiarity", stages_[k].familiarity.save());
  }
  Record record;
  record.set("stages", std::move(stages))
      .set("shares", shares_)
      .set("shortlist_size", shortlist_size_)
      .set("shortlist_margin", shortlist_margin_)
      .set("sure_probability", sure_probability_)
      .set("hopeless_probability", hopeless_probability_)
      .set("glance_margin", glance_margin_);
  return record;
}

double Fusion::share_of(int member) const { return shares_[member]; }

Fusion::Reading Fusion::read(const Stage& stage, std::span<const std::vector<float>> scores) {
  Reading reading{.fused = std::vector<float>(scores.front().size())};
  for (int m = 0; m < length(stage.weights); ++m) {
    kernels::add_scaled(scores[m], stage.weights[m], reading.fused);
  }
  if (!all_finite(reading.fused)) {  // an input so far from all examples that a score overflowed
    std::ranges::fill(reading.fused, 0.0F);
    reading.fit = std::numeric_limits<float>::lowest();
    return reading;
  }
  const std::vector<int> leaders = top_indices(reading.fused, 2);
  reading.best = leaders.front();
  reading.margin = reading.fused[reading.best] - reading.fused[leaders.back()];
  reading.fit = stage.margin_weight * std::log1p(reading.margin);
  for (int m = 0; m < length(stage.weights); ++m) {
    reading.fit += stage.fit_weights[m] * scores[m][reading.best];
  }
  return reading;
}

std::vector<int> Fusion::shortlist(const Reading& reading) const {
  std::vector<int> leaders = top_indices(reading.fused, shortlist_size_);
  while (leaders.size() > 2 &&
         reading.fused[leaders.back()] < reading.fused[reading.best] - shortlist_margin_) {
    leaders.pop_back();
  }
  return leaders;
}

Decision Fusion::decide(int classes, const AskMember& ask, float caution) const {
  return cascade(classes, ask, caution, std::numeric_limits<float>::infinity());
}

bool Fusion::in_doubt(const Decision& decision) const {
  return decision.probabilities[decision.best] < sure_probability_ &&
         decision.probability_known >= hopeless_probability_;
}

std::vector<double> Fusion::glance(int classes, const AskMember& ask) const {
  return cascade(classes, ask, 0, glance_margin_).probabilities;
}

Decision Fusion::cascade(int classes, const AskMember& ask, float caution,
                         float enough_margin) const {
  Decision decision{.probabilities = std::vector<double>(classes, 1.0 / classes)};
  std::vector<int> candidates = indices(classes);
  std::vector<std::vector<float>> scores;
  for (const Stage& stage : stages_) {
    scores.push_back(ask(stage.member, candidates));
    const Reading reading = read(stage, scores);
    redistribute(candidates, reading.fused, reading.best, decision.probabilities);
    decision.best = candidates[reading.best];
    decision.probability_known = stage.familiarity.probability_known(reading.fit);
    decision.accepted = stage.familiarity.accepts(reading.fit - caution);
    const bool decisive = classes == 1 || reading.margin >= stage.decisive_margin;
    if (decisive && stage.familiarity.beyond_doubt(reading.fit)) break;
    if (reading.margin >= enough_margin) break;

    const std::vector<int> kept = shortlist(reading);
    keep_only(candidates, kept);
    for (std::vector<float>& own : scores) keep_only(own, kept);
  }
  return decision;
}

}  // namespace hymm
