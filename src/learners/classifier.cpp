#include "learners/classifier.h"

#include <map>

#include "core/numeric.h"
#include "learners/gmdh.h"
#include "learners/mlp.h"
#include "learners/net_per_class.h"
#include "learners/rbf.h"

namespace hymm {

LabelledRows LabelledRows::balanced(Matrix inputs, std::vector<int> labels, int classes) {
  std::vector<int> sizes(classes);
  for (const int label : labels) ++sizes[label];
  std::vector<float> weights;
  weights.reserve(labels.size());
  for (const int label : labels) {
    weights.push_back(static_cast<float>(labels.size()) / classes / sizes[label]);
  }
  return {std::move(inputs), std::move(labels), std::move(weights), classes};
}

Matrix LabelledRows::targets() const {
  Matrix result(size(), classes);
  for (int r = 0; r < size(); ++r) {
    if (labels[r] != kNone) result(r, labels[r]) = 1;
  }
  return result;
}

LabelledRows LabelledRows::subset(std::span<const int> rows) const {
  LabelledRows result{.inputs = select_rows(inputs, rows), .classes = classes};
  for (const int r : rows) {
    result.labels.push_back(labels[r]);
    result.weights.push_back(weights[r]);
  }
  return result;
}

Partition set_aside(std::span<const int> labels, double share, Random random) {
  std::map<int, std::vector<int>> by_label;
  for (const int i : random.permutation(length(labels))) by_label[labels[i]].push_back(i);
  Partition parts;
  for (const auto& [label, examples] : by_label) {
    const int count = static_cast<int>(share * length(examples) + 1e-6);
    const auto border = examples.begin() + std::min(count, length(examples) - 1);
    parts.set_aside.insert(parts.set_aside.end(), examples.begin(), border);
    parts.kept.insert(parts.kept.end(), border, examples.end());
  }
  std::ranges::sort(parts.kept);
  std::ranges::sort(parts.set_aside);
  return parts;
}

ClassifierPointer load_classifier(const Record& record, int inputs, int classes) {
  if (record.type() == "mlp") return std::make_shared<Mlp>(record, inputs, classes);
  if (record.type() == "rbf") return std::make_shared<RbfNetwork>(record, inputs, classes);
  if (record.type() == "net-per-class") {
    return std::make_shared<NetPerClass>(record, inputs, classes);
  }
  check_loaded(record.type() == "gmdh" && classes == 1, "a known kind of network");
  return std::make_shared<Gmdh>(record, inputs);
}

}  // namespace hymm
