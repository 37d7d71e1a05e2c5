#include "learners/rbf.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/k_means.h"
#include "kernels/multiply.h"
#include "learners/ridge.h"

namespace hymm {
namespace {

/// Each class gets its share of the centres, so that no small class goes without.
Matrix place_centres(const LabelledRows& examples, int count, Random random, Job& job) {
  if (count < examples.classes) return kernels::k_means(examples.inputs, count, random);
  std::vector<std::vector<int>> rows(examples.classes);
  for (int r = 0; r < examples.size(); ++r) rows[examples.labels[r]].push_back(r);
  std::vector<Matrix> centres(examples.classes);
  job.for_each("RBF centres", examples.classes, [&](int c) {
    Random own = random.fork(c);
    const int share = count / examples.classes + (c < count % examples.classes ? 1 : 0);
    centres[c] = kernels::k_means(select_rows(examples.inputs, rows[c]), share, own);
  });
  return stack_rows(centres);
}

/// Each cell's variances, drawn toward 1 (that of all inputs), since a cell has few examples.
/// They widen with the number of inputs, or no example would excite any Gaussian.
Matrix measure_spreads(MatrixView inputs, const Matrix& centres) {
  constexpr float kPriorExamples = 20;
  const std::vector<int> cells = kernels::Centres(centres).assign(inputs).nearest;
  Matrix spreads(centres.rows(), centres.cols(), kPriorExamples);
  std::vector<float> sizes(centres.rows(), kPriorExamples);
  for (int r = 0; r < inputs.rows; ++r) {
    const int k = cells[r];
    for (int c = 0; c < inputs.cols; ++c) spreads(k, c) += square(inputs(r, c) - centres(k, c));
    ++sizes[k];
  }
  for (int k = 0; k < spreads.rows(); ++k) {
    kernels::scale_in_place(spreads.row(k), inputs.cols / sizes[k]);
  }
  return spreads;
}

}  // namespace

RbfNetwork::RbfNetwork(const LabelledRows& examples, int basis_functions, Random random, Job& job)
    : centres_(place_centres(examples, basis_functions, random, job)),
      spreads_(measure_spreads(examples.inputs, centres_)) {
  constexpr float kRidge = 0.01F;
  expand_exponents();
  Matrix design = activations(examples.inputs);
  Matrix targets = examples.targets();
  for (int r = 0; r < examples.size(); ++r) {
    kernels::scale_in_place(design.row(r), std::sqrt(examples.weights[r]));
    kernels::scale_in_place(targets.row(r), std::sqrt(examples.weights[r]));
  }
  Matrix gram(design.cols(), design.cols());
  add_gram(design, gram, job);
  weights_ = solve_ridge(gram, kRidge, kernels::product(kernels::transposed(design), targets), job);
}

RbfNetwork::RbfNetwork(const Record& record, int inputs, int classes)
    : centres_(record.matrix("centres", Record::kAny, inputs)),
      spreads_(record.matrix("spreads", centres_.rows(), inputs)),
      weights_(record.matrix("weights", centres_.rows() + 1, classes)) {
  check_loaded(std::ranges::min(spreads_.values()) > 0, "spreads above zero");
  expand_exponents();
}

Record RbfNetwork::save() const {
  return Record("rbf").set("centres", centres_).set("spreads", spreads_).set("weights", weights_);
}

void RbfNetwork::expand_exponents() {
  const int inputs = centres_.cols();
  exponents_ = Matrix(2 * inputs + 1, centres_.rows() + 1);  // the last column stays e^0
  for (int k = 0; k < centres_.rows(); ++k) {
    for (int c = 0; c < inputs; ++c) {
      const float precision = 1 / spreads_(k, c);
      exponents_(c, k) = centres_(k, c) * precision;
      exponents_(inputs + c, k) = -precision / 2;
      exponents_(2 * inputs, k) -= square(centres_(k, c)) * precision / 2;
    }
  }
}

Matrix RbfNetwork::activations(MatrixView inputs) const {
  Matrix powers(inputs.rows, exponents_.rows(), 1);
  copy(inputs, powers.view().col_range(0, inputs.cols));
  for (int r = 0; r < inputs.rows; ++r) {
    for (int c = 0; c < inputs.cols; ++c) powers(r, inputs.cols + c) = square(inputs(r, c));
  }
  Matrix result = kernels::product(powers, exponents_);
  kernels::exp_in_place(result.values());
  return result;
}

Matrix RbfNetwork::outputs(MatrixView inputs) const {
  return kernels::product(activations(inputs), weights_);
}

}  // namespace hymm
