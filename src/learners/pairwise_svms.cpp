#include "learners/pairwise_svms.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "learners/ls_svm.h"

namespace hymm {
namespace {

/// The first `positives` examples have the target 1, the others -1. The ridge of each class is in
/// proportion to its size, so that the errors of a small class count as much as a large one's.
Matrix solve_pair(Matrix kernel, int positives, float ridge, Job& job) {
  const int size = kernel.rows();
  Matrix targets(size, 1);
  for (int i = 0; i < size; ++i) {
    targets(i, 0) = i < positives ? 1 : -1;
    kernel(i, i) += ridge * 2 * (i < positives ? positives : size - positives) / size;
  }
  return solve_ls_svm(std::move(kernel), targets, 0, job);
}

}  // namespace

PairwiseSvms::PairwiseSvms(std::span<const Matrix> examples, std::vector<ClassPair> pairs,
                           const KernelOptions& kernel, float ridge, Job& job)
    : basis_(stack_rows(examples), kernel), first_example_{0}, pairs_(std::move(pairs)) {
  for (const Matrix& rows : examples) first_example_.push_back(first_example_.back() + rows.rows());
  locate_weights();
  weights_.resize(first_weight_.back());
  std::vector<Matrix> kernels = kernel_matrices(examples);
  job.for_each(length(pairs_), [&](int p) {
    const Matrix solved = solve_pair(std::move(kernels[p]), size_of(pairs_[p].first), ridge, job);
    std::ranges::copy(solved.values(), &weights_[first_weight_[p]]);
  });
}

PairwiseSvms::PairwiseSvms(const Record& record, int inputs, int classes)
    : basis_(record.child("basis")),
      first_example_(record.integers("first_examples", classes + 1, 0, basis_.size())),
      weights_(record.floats("weights")) {
  check_loaded(basis_.inputs() == inputs, "a kernel basis as wide as its input");
  check_loaded(std::ranges::is_sorted(first_example_), "examples in the order of their classes");
  const std::vector<int> ends = record.integers("pairs", Record::kAny, 0, classes - 1);
  for (int i = 0; i + 1 < length(ends); i += 2) pairs_.emplace_back(ends[i], ends[i + 1]);
  locate_weights();
  check_loaded(std::ranges::is_sorted(pairs_) && first_weight_.back() == weights_.size(),
               "weights for each pair of classes");
}

Record PairwiseSvms::save() const {
  std::vector<int> ends;
  for (const ClassPair& pair : pairs_) ends.insert(ends.end(), {pair.first, pair.second});
  return Record("pairwise-svms")
      .set("basis", basis_.save())
      .set("first_examples", first_example_)
      .set("pairs", ends)
      .set("weights", weights_);
}

void PairwiseSvms::locate_weights() {
  first_weight_ = {0};
  for (const auto& [first, second] : pairs_) {
    first_weight_.push_back(first_weight_.back() + size_of(first) + size_of(second) + 1);
  }
}

/// Each class is expanded once, and fills its rows of every pair that it is in.
std::vector<Matrix> PairwiseSvms::kernel_matrices(std::span<const Matrix> examples) const {
  std::vector<Matrix> result;
  std::vector<std::vector<int>> pairs_of(examples.size());
  for (const auto& [first, second] : pairs_) {
    pairs_of[first].push_back(length(result));
    pairs_of[second].push_back(length(result));
    const int size = size_of(first) + size_of(second);
    result.push_back(Matrix::uninitialized(size, size));
  }
  for (int c = 0; c < length(examples); ++c) {
    Matrix expanded = Matrix::uninitialized(size_of(c), basis_.size());
    basis_.expand(examples[c], expanded);
    for (const int p : pairs_of[c]) {
      const auto [first, second] = pairs_[p];
      const auto rows = result[p].view().row_range(c == first ? 0 : size_of(first), size_of(c));
      copy(expanded.view().col_range(first_example_[first], size_of(first)),
           rows.col_range(0, size_of(first)));
      copy(expanded.view().col_range(first_example_[second], size_of(second)),
           rows.col_range(size_of(first), size_of(second)));
    }
  }
  return result;
}

Matrix PairwiseSvms::margins(std::span<const float> input, std::span<const int> classes) const {
  Matrix expanded = Matrix::uninitialized(1, basis_.size());
  basis_.expand(as_row(input), expanded);
  Matrix result(length(classes), length(classes));
  for (int i = 0; i < length(classes); ++i) {
    for (int j = 0; j < length(classes); ++j) {
      const ClassPair pair(classes[i], classes[j]);
      const auto found = std::ranges::lower_bound(pairs_, pair);
      if (found == pairs_.end() || *found != pair) continue;
      std::span<const float> weights(weights_);
      weights = weights.subspan(first_weight_[found - pairs_.begin()]);
      float margin = 0;
      for (const int c : {pair.first, pair.second}) {
        margin += kernels::dot(expanded.row(0).subspan(first_example_[c], size_of(c)),
                               weights.first(size_of(c)));
        weights = weights.subspan(size_of(c));
      }
      result(i, j) = margin + weights.front();
      result(j, i) = -result(i, j);
    }
  }
  return result;
}

}  // namespace hymm
