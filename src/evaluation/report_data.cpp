#include "evaluation/report_data.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "core/numeric.h"
#include "evaluation/exhibits.h"
#include "evaluation/json.h"

namespace hymm::evaluation {
namespace {

// With the exhibits' own budget, these bound the size of the page.
constexpr int kMatrixClasses = 40;
constexpr int kExamplesPerCell = 12;
constexpr int kCellExamples = 3000;
constexpr int kFindingsPerKind = 24;
constexpr int kListedGroups = 200;
constexpr int kListedWarnings = 50;

/// All classes if they fit, or else those of the commonest confusions.
std::vector<int> matrix_labels(const Evaluation& evaluation, const Score& score) {
  std::set<int> labels;
  for (const Confusion& confusion : score.confusions) {
    if (length(labels) + 2 > kMatrixClasses) break;
    labels.insert({confusion.label, confusion.best});
  }
  for (int label = 0; label < evaluation.unknown_label() && length(labels) < kMatrixClasses;
       ++label) {
    labels.insert(label);
  }
  return {labels.begin(), labels.end()};
}

struct MatrixCell {
  int count = 0;
  std::vector<Trial> shown;
  Json examples = Json::array();
};

using MatrixCells = std::map<std::pair<int, int>, MatrixCell>;

/// Each cell shows its most confident answers, and an example once however often it was tested.
MatrixCells fill_cells(std::vector<Trial> trials, const std::vector<int>& labels) {
  std::ranges::stable_sort(trials, std::greater(), &Trial::confidence);
  MatrixCells cells;
  for (const Trial& trial : trials) {
    const int row = static_cast<int>(std::ranges::find(labels, trial.label) - labels.begin());
    const int column = static_cast<int>(std::ranges::find(labels, trial.best) - labels.begin());
    if (std::max(row, column) == length(labels)) continue;
    MatrixCell& cell = cells[{row, column}];
    ++cell.count;
    if (length(cell.shown) < kExamplesPerCell &&
        std::ranges::count(cell.shown, trial.example, &Trial::example) == 0) {
      cell.shown.push_back(trial);
    }
  }
  return cells;
}

Json matrix_json(const Evaluation& evaluation, const Score& score, Exhibits& exhibits) {
  const std::vector<int> labels = matrix_labels(evaluation, score);
  MatrixCells cells = fill_cells(score.trials, labels);
  // Round by round, so that every cell has something to show before any has much.
  int listed = 0;
  for (int rank = 0; rank < kExamplesPerCell && listed < kCellExamples; ++rank) {
    for (auto& [place, cell] : cells) {
      if (rank >= length(cell.shown)) continue;
      const Trial& trial = cell.shown[rank];
      cell.examples.push_back({{"exhibit", exhibits.add(trial.example)},
                               {"confidence", trial.confidence},
                               {"refused", trial.refused}});
      ++listed;
    }
  }
  Json json{{"labels", Json::array()}, {"cells", Json::array()}};
  for (const int label : labels) json["labels"].push_back(evaluation.labels[label]);
  for (const auto& [place, cell] : cells) {
    json["cells"].push_back({{"row", place.first},
                             {"column", place.second},
                             {"count", cell.count},
                             {"examples", cell.examples}});
  }
  return json;
}

template <class Refuses>
Json operating_point(const Score& score, int unknown_label, Refuses refuses) {
  Share refused;
  Share wrong;
  Share unknown_accepted;
  for (const Trial& trial : score.trials) {
    if (trial.label == unknown_label) {
      unknown_accepted.add(!refuses(trial));
      continue;
    }
    refused.add(refuses(trial));
    if (!refuses(trial)) wrong.add(trial.best != trial.label);
  }
  return {{"refused", refused.value()},
          {"wrong", wrong.value()},
          {"unknown_accepted", unknown_accepted.value()}};
}

/// What comes of refusing the least confident answers, from none of them to half.
Json trade_json(const Score& score, int unknown_label) {
  std::vector<double> confidences;
  for (const Trial& trial : score.trials) {
    if (trial.label != unknown_label) confidences.push_back(trial.confidence);
  }
  std::ranges::sort(confidences);
  Json curve = Json::array();
  for (std::size_t percent = 0; percent <= 50 && !confidences.empty(); ++percent) {
    const double least = percent == 0 ? 0 : confidences[percent * confidences.size() / 100];
    curve.push_back(operating_point(score, unknown_label,
                                    [&](const Trial& trial) { return trial.confidence < least; }));
  }
  return {{"curve", curve}, {"own", operating_point(score, unknown_label, [](const Trial& trial) {
                               return trial.refused;
                             })}};
}

void add_findings(const Evaluation& evaluation, Exhibits& exhibits, Json& data) {
  data["findings"] = Json::array();
  std::map<std::string, int> counts;
  for (const Finding& finding : evaluation.findings) {
    Json json = finding_json(evaluation, finding);
    if (++counts[json["kind"]] > kFindingsPerKind) continue;
    json["exhibit"] = exhibits.add(finding.example);
    data["findings"].push_back(std::move(json));
  }
  data["finding_counts"] = counts;
}

void keep_first(Json& list, int most) {
  if (length(list) > most) list.erase(list.begin() + most, list.end());
}

Json main_score_json(const Evaluation& evaluation, const Score& score) {
  Json json = totals_json(score);
  json.update(parts_json(score));
  std::map<std::string_view, int> sizes;
  for (const Example& example : evaluation.examples) ++sizes[example.label];
  for (Json& entry : json["classes"]) entry["examples"] = sizes[entry["label"].get<std::string>()];

  auto& groups = json["groups"].get_ref<Json::array_t&>();
  std::ranges::stable_sort(groups, {},
                           [](const Json& group) { return group["accuracy"].get<double>(); });
  keep_first(json["groups"], kListedGroups);
  json["group_count"] = score.groups.size();
  return json;
}

}  // namespace

std::string report_data(const Evaluation& evaluation, std::string_view title) {
  const Score& score = evaluation.scores.at(0);
  Json data = setting_json(evaluation);
  keep_first(data["warnings"], kListedWarnings);
  data["title"] = title;
  data["class_count"] = evaluation.unknown_label();
  data["score"] = main_score_json(evaluation, score);
  for (const Score& other : evaluation.scores) data["scores"].push_back(totals_json(other));
  data["trade"] = trade_json(score, evaluation.unknown_label());

  Exhibits exhibits(evaluation);
  add_findings(evaluation, exhibits, data);
  data["matrix"] = matrix_json(evaluation, score, exhibits);
  data["exhibits"] = exhibits.to_json();
  return dump(data);
}

}  // namespace hymm::evaluation
