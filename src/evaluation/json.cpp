#include "evaluation/json.h"

#include <array>
#include <nlohmann/json.hpp>

namespace hymm {
namespace evaluation {
namespace {

Json share_or_null(const Share& share) { return share.total > 0 ? Json(share.value()) : Json(); }

Json part_list_json(std::span<const PartScore> parts, const char* name_key, const char* share_key) {
  Json list = Json::array();
  for (const PartScore& part : parts) {
    list.push_back({{name_key, part.name},
                    {"tested", part.right.total},
                    {"right", part.right.count},
                    {share_key, part.right.value()},
                    {"refused", part.refused.count}});
  }
  return list;
}

Json confusions_json(const Evaluation& evaluation, const Score& score) {
  Json list = Json::array();
  for (const Confusion& confusion : score.confusions) {
    list.push_back({{"label", evaluation.labels[confusion.label]},
                    {"best", evaluation.labels[confusion.best]},
                    {"count", confusion.count}});
  }
  return list;
}

Json members_json(const Score& score) {
  Json list = Json::array();
  for (const MemberScore& member : score.members) {
    list.push_back({{"name", member.name},
                    {"weight", member.weight},
                    {"accuracy", member.right.value()},
                    {"only_right", member.only_right}});
  }
  return list;
}

}  // namespace

Json totals_json(const Score& score) {
  const auto if_tested = [&](double share) { return score.right.total > 0 ? Json(share) : Json(); };
  return {{"method", score.method},
          {"noise", score.noise.empty() ? Json() : Json(score.noise)},
          {"snr", score.noise.empty() ? Json() : Json(score.snr)},
          {"tested", score.right.total},
          {"right", score.right.count},
          {"accuracy", share_or_null(score.right)},
          {"low", if_tested(score.interval.low)},
          {"high", if_tested(score.interval.high)},
          {"refused", share_or_null(score.refused)},
          {"unknown_tested", score.unknown_refused.total},
          {"unknown_refused", share_or_null(score.unknown_refused)},
          {"split_mean", if_tested(score.split_mean)},
          {"split_deviation", if_tested(score.split_deviation)},
          {"train_seconds", score.train_seconds}};
}

Json parts_json(const Score& score) {
  return {{"classes", part_list_json(score.classes, "label", "recall")},
          {"groups", part_list_json(score.groups, "group", "accuracy")},
          {"members", members_json(score)}};
}

Json finding_json(const Evaluation& evaluation, const Finding& finding) {
  constexpr std::array kNames{"mislabelled", "two_labels", "duplicate",
                              "trained_on",  "silent",     "clipped"};
  const Example& example = evaluation.examples[finding.example];
  Json json{{"kind", kNames.at(static_cast<int>(finding.kind))},
            {"path", example.name},
            {"label", example.label}};
  if (finding.kind == Finding::Kind::mislabelled) {
    json["best"] = evaluation.labels[finding.other];
  } else if (finding.other >= 0) {
    json["same_as"] = evaluation.examples[finding.other].name;
  }
  return json;
}

Json setting_json(const Evaluation& evaluation) {
  return {{"protocol", evaluation.protocol},        {"input", name_of(evaluation.input)},
          {"by_group", evaluation.by_group},        {"splits", evaluation.splits},
          {"examples", evaluation.examples.size()}, {"warnings", evaluation.warnings}};
}

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace evaluation

std::string to_json(const Evaluation& evaluation) {
  using namespace evaluation;
  Json json = setting_json(evaluation);
  for (const Score& score : evaluation.scores) {
    Json entry = totals_json(score);
    entry.update(parts_json(score));
    entry["confusions"] = confusions_json(evaluation, score);
    json["scores"].push_back(std::move(entry));
  }
  json["findings"] = Json::array();
  for (const Finding& finding : evaluation.findings) {
    json["findings"].push_back(finding_json(evaluation, finding));
  }
  return dump(json, 2);
}

}  // namespace hymm
