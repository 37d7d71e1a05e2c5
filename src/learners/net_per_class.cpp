#include "learners/net_per_class.h"

#include "core/numeric.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

/// (class, example): how far the example lies in the direction of the class's mean.
Matrix likeness_to_classes(const LabelledRows& examples) {
  const Matrix sums = kernels::product(kernels::transposed(examples.inputs), examples.targets());
  return transpose(kernels::product(examples.inputs, sums));
}

/// The class's examples and a bounded number of others: half the most alike, half at random.
LabelledRows one_against_rest(const LabelledRows& examples, int label,
                              std::span<const float> likeness, Random random) {
  std::vector<int> rows;
  std::vector<int> others;
  for (const int r : top_indices(likeness, examples.size())) {
    (examples.labels[r] == label ? rows : others).push_back(r);
  }
  const int wanted = std::min(length(others), std::max(400, 10 * length(rows)));
  for (int i = 0; i < wanted; ++i) {
    if (i >= wanted / 2) std::swap(others[i], others[i + random.below(length(others) - i)]);
    rows.push_back(others[i]);
  }
  LabelledRows result = examples.subset(rows);
  result.classes = 1;
  for (int& own : result.labels) own = own == label ? 0 : LabelledRows::kNone;
  return result;
}

}  // namespace

NetPerClass::NetPerClass(const LabelledRows& examples, const Trainer& train, Random random,
                         Job& job)
    : nets_(examples.classes) {
  const Matrix likeness = likeness_to_classes(examples);
  job.for_each("a net per class", examples.classes, [&](int c) {
    const Random own = random.fork(c);
    nets_[c] = train(one_against_rest(examples, c, likeness.row(c), own.fork(0)), own.fork(1));
  });
}

NetPerClass::NetPerClass(const Record& record, int inputs, int classes) {
  check_loaded(length(record.children("nets")) == classes, "a net for each class");
  for (const Record& net : record.children("nets")) {
    nets_.push_back(load_classifier(net, inputs, 1));
  }
}

Record NetPerClass::save() const {
  std::vector<Record> nets;
  nets.reserve(nets_.size());
  for (const ClassifierPointer& net : nets_) nets.push_back(net->save());
  return Record("net-per-class").set("nets", std::move(nets));
}

Matrix NetPerClass::outputs(MatrixView inputs) const {
  Matrix result(inputs.rows, length(nets_));
  for (int c = 0; c < result.cols(); ++c) {
    copy(nets_[c]->outputs(inputs), result.view().col_range(c, 1));
  }
  return result;
}

}  // namespace hymm
