#include "recognizer/model.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/hash.h"
#include "core/limits.h"
#include "core/numeric.h"

namespace hymm {
namespace {

// A fingerprint is two parts of a hash, each small enough for a float to hold.
constexpr int kFingerprintPart = 1 << 24;

std::array<int, 2> fingerprint(const Pattern& pattern) {
  const std::uint64_t hash = content_hash(pattern);
  return {static_cast<int>(hash % kFingerprintPart),
          static_cast<int>(hash / kFingerprintPart % kFingerprintPart)};
}

Method method_named(const std::string& name) {
  for (const Method method : {Method::hmm, Method::segment_svm, Method::committee}) {
    if (name_of(method) == name) return method;
  }
  check_loaded(name == name_of(Method::automatic), "a known method");
  return Method::automatic;
}

AskMember asker(const Model& model, const Pattern& pattern) {
  return [&](int member, std::span<const int> candidates) {
    return model.members[member].member->score(pattern, candidates);
  };
}

/// Returns the former sum.
double scale_to_one(std::vector<double>& probabilities) {
  const double total = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
  for (double& probability : probabilities) probability /= total;
  return total;
}

/// The geometric mean of the first probabilities and those of the front end's second looks. The
/// threshold was set on first looks, so their refusals stand.
void pool_second_looks(const Model& model, const Pattern& pattern, Decision& decision) {
  std::vector<double>& pooled = decision.probabilities;
  const std::vector<Pattern> looks = model.front_end->second_looks(pattern);
  if (looks.empty()) return;
  const auto share_of = [&](double p) { return std::pow(p + 1e-30, 1.0 / (length(looks) + 1)); };
  std::ranges::transform(pooled, pooled.begin(), share_of);
  for (const Pattern& look : looks) {
    const std::vector<double> second = model.fusion.glance(length(pooled), asker(model, look));
    for (int c = 0; c < length(pooled); ++c) pooled[c] *= share_of(second[c]);
  }
  scale_to_one(pooled);
  decision.best = argmax(pooled);
}

}  // namespace

std::uint64_t content_hash(const Pattern& pattern) {
  return hash_bytes(std::as_bytes(pattern.values.values()),
                    hash_bytes(std::as_bytes(std::span(pattern.traits))));
}

Model Model::load(const Record& record) {
  const std::vector<std::string>& classes = record.texts("classes");
  check_loaded(!classes.empty() && classes.size() <= limits::kClasses &&
                   std::ranges::adjacent_find(classes, std::greater_equal()) == classes.end(),
               "distinct classes, in order");
  const bool has_unknown_class = record.flag("has_unknown_class");
  const int member_classes = length(classes) + (has_unknown_class ? 1 : 0);

  const FrontEndPointer front_end = load_front_end(record.child("front_end"));
  std::vector<NamedMember> members;
  for (const Record& member : record.children("members")) {
    members.push_back({member.text("name"), load_member(member, member_classes)});
    // Stages that are each whole may still not fit together.
    members.back().member->score(front_end->placeholder(), std::vector<int>{0});
  }
  return {method_named(record.text("method")),
          front_end,
          classes,
          has_unknown_class,
          members,
          Fusion(record.child("fusion"), length(members)),
          Verifier(record.child("verifier"), length(members), member_classes),
          record.integers("fingerprints", Record::kAny, 0, kFingerprintPart)};
}

Record Model::save() const {
  std::vector<Record> saved_members;
  saved_members.reserve(members.size());
  for (const NamedMember& named : members) {
    saved_members.push_back(named.member->save());
    saved_members.back().set("name", named.name);
  }
  Record record;
  record.set("method", std::string(name_of(method)))
      .set("input", std::string(name_of(front_end->kind())))
      .set("front_end", front_end->save())
      .set("classes", classes)
      .set("has_unknown_class", has_unknown_class)
      .set("members", std::move(saved_members))
      .set("fusion", fusion.save())
      .set("verifier", verifier.save())
      .set("fingerprints", fingerprints);
  return record;
}

int Model::member_classes() const { return length(classes) + (has_unknown_class ? 1 : 0); }

Answer Model::recognize(const Pattern& pattern, float caution) const {
  Decision decision = fusion.decide(member_classes(), asker(*this, pattern), caution);
  if (!pattern.blank && decision.best < length(classes) && fusion.in_doubt(decision)) {
    pool_second_looks(*this, pattern, decision);
  }
  std::vector<double>& probabilities = decision.probabilities;
  if (has_unknown_class) {
    decision.accepted = decision.accepted && decision.best < length(classes);
    probabilities.pop_back();
    for (double& probability : probabilities) probability += 1e-300;
    decision.probability_known *= scale_to_one(probabilities);
    decision.best = argmax(probabilities);
  }
  const std::string& best = classes[decision.best];
  return {
      .best = best,
      .label = decision.accepted && !pattern.blank ? best : "",
      .confidence = pattern.blank ? 0 : probabilities[decision.best] * decision.probability_known,
      .probabilities = std::move(probabilities)};
}

Verdict Model::verify(const Pattern& pattern, int claim, std::optional<double> threshold) const {
  constexpr double kHopeless = -1000;
  const double score = verifier.score(claim, asker(*this, pattern));
  if (pattern.blank || !(score > kHopeless)) return {false, kHopeless};
  return {score >= (threshold ? *threshold : verifier.threshold()), score};
}

bool Model::knows(const Pattern& pattern) const {
  const std::array<int, 2> wanted = fingerprint(pattern);
  for (int i = 0; i + 1 < length(fingerprints); i += 2) {
    if (fingerprints[i] == wanted[0] && fingerprints[i + 1] == wanted[1]) return !pattern.blank;
  }
  return false;
}

std::vector<int> Model::fingerprints_of(std::span<const Pattern> patterns) {
  std::vector<int> parts;
  for (const Pattern& pattern : patterns) {
    for (const int part : fingerprint(pattern)) parts.push_back(part);
  }
  return parts;
}

}  // namespace hymm
