#include "learners/ls_svm.h"

#include <array>

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"
#include "learners/ridge.h"

namespace hymm {
namespace {

constexpr int kExpandRows = 192;
constexpr int kStreamRows = 8 * kExpandRows;

void expand_in_parallel(const KernelBasis& basis, MatrixView inputs, MutableMatrixView expanded,
                        Job& job) {
  job.for_each(divide_up(inputs.rows, kExpandRows), [&](int block) {
    const int first = block * kExpandRows;
    const int rows = std::min(kExpandRows, inputs.rows - first);
    basis.expand(inputs.row_range(first, rows), expanded.row_range(first, rows));
  });
}

int fold_of(const LsSvmData& data, int example) {
  return data.fold_count > 0 && data.folds[example] >= 0 ? data.folds[example] : -1;
}

float weight_of(const LsSvmData& data, int example) {
  return data.weights.empty() ? 1 : data.weights[example];
}

/// The positions in `examples` of those outside `fold`.
std::vector<int> outside_fold(const LsSvmData& data, std::span<const int> examples, int fold) {
  std::vector<int> kept;
  for (int i = 0; i < length(examples); ++i) {
    if (fold_of(data, examples[i]) != fold) kept.push_back(i);
  }
  return kept;
}

/// A fit to fewer examples gets less ridge, so that its outputs shrink no more than the whole's.
float ridge_without(const LsSvmData& data, int fold, const LsSvmOptions& options) {
  return options.ridge * length(outside_fold(data, indices(data.inputs.rows), fold)) /
         data.inputs.rows;
}

struct ConstrainedSolution {
  Matrix x;
  std::vector<float> multipliers;
};

/// Solves system X + constraint multipliers' = right with constraint' X = 0, over the unknowns
/// `kept`; the others are 0. With an empty constraint the multipliers are 0.
ConstrainedSolution solve_subject_to(MatrixView system, MatrixView right,
                                     std::span<const float> constraint, std::span<const int> kept,
                                     Job& job) {
  const int size = length(kept);
  const int outputs = right.cols;
  ConstrainedSolution solution{Matrix(system.rows, outputs), std::vector<float>(outputs)};
  if (size == 0) return solution;
  Matrix part(size, size);
  Matrix sides(size, outputs + 1);
  for (int r = 0; r < size; ++r) {
    for (int c = r; c < size; ++c) part(r, c) = system(kept[r], kept[c]);
    std::ranges::copy(right.row(kept[r]), sides.row(r).begin());
    if (!constraint.empty()) sides(r, outputs) = constraint[kept[r]];
  }
  const Matrix free = solve_ridge(part, 0, sides, job);
  if (!constraint.empty()) {
    const Matrix along =
        kernels::product(kernels::transposed(sides.view().col_range(outputs, 1)), free);
    for (int o = 0; o < outputs; ++o) solution.multipliers[o] = along(0, o) / along(0, outputs);
  }
  for (int r = 0; r < size; ++r) {
    for (int o = 0; o < outputs; ++o) {
      solution.x(kept[r], o) = free(r, o) - free(r, outputs) * solution.multipliers[o];
    }
  }
  return solution;
}

Matrix with_biases(MatrixView weights, std::span<const float> biases) {
  return stack_rows(std::array{Matrix(weights), Matrix(as_row(biases))});
}

/// The paper's system: (K + ridge / weight) alpha + bias = targets, and the alphas sum to 0.
/// Returns the weights without each fold, and last those from all examples.
std::vector<Matrix> solve_dual(const LsSvmData& data, const KernelBasis& basis,
                               const LsSvmOptions& options, Job& job) {
  Matrix kernel = Matrix::uninitialized(basis.size(), basis.size());
  expand_in_parallel(basis, data.inputs, kernel, job);
  const std::vector<float> ones(options.bias ? kernel.rows() : 0, 1);
  std::vector<Matrix> weights(data.fold_count + 1);
  job.for_each(length(weights), [&](int fold) {
    Matrix system = kernel;
    const float ridge = ridge_without(data, fold, options);
    for (int i = 0; i < system.rows(); ++i) system(i, i) += ridge / weight_of(data, i);
    const std::vector<int> kept = outside_fold(data, indices(system.rows()), fold);
    const ConstrainedSolution solution = solve_subject_to(system, data.targets, ones, kept, job);
    weights[fold] = with_biases(solution.x, solution.multipliers);
  });
  return weights;
}

/// Sums over examples of f f' and f targets', where f is the expansion less `shift`, and then 1.
struct NormalEquations {
  Matrix gram;
  Matrix right;

  void add(const NormalEquations& other) {
    kernels::add_scaled(other.gram.values(), 1, gram.values());
    kernels::add_scaled(other.right.values(), 1, right.values());
  }
};

NormalEquations stream_fold(const LsSvmData& data, int fold, const KernelBasis& basis,
                            std::span<const float> shift, Job& job) {
  const int size = basis.size();
  NormalEquations sums{Matrix(size + 1, size + 1), Matrix(size + 1, data.targets.cols)};
  std::vector<int> examples = indices(data.inputs.rows);
  std::erase_if(examples, [&](int example) { return fold_of(data, example) != fold; });
  // An odd number of vectors a row: rows a power of two apart would share cache sets.
  Matrix buffer(std::min(kStreamRows, length(examples)), kernels::padded(size + 1) | 16);
  for (int first = 0; first < length(examples); first += kStreamRows) {
    const auto block =
        std::span(examples).subspan(first, std::min(kStreamRows, length(examples) - first));
    const MutableMatrixView rows = buffer.view().row_range(0, length(block)).col_range(0, size + 1);
    expand_in_parallel(basis, select_rows(data.inputs, block), rows.col_range(0, size), job);
    Matrix targets = select_rows(data.targets, block);
    job.for_each(divide_up(rows.rows, kExpandRows), [&](int part) {
      for (int r = part * kExpandRows; r < std::min(rows.rows, (part + 1) * kExpandRows); ++r) {
        const float root = std::sqrt(weight_of(data, block[r]));
        kernels::add_scaled(shift, -1, rows.row(r).first(size));
        rows(r, size) = 1;
        kernels::scale_in_place(rows.row(r), root);
        kernels::scale_in_place(targets.row(r), root);
      }
    });
    job.for_each(2, [&](int side) {
      if (side == 0) return add_gram(rows, sums.gram, job);
      kernels::multiply_add(kernels::transposed(rows), targets, sums.right);
    });
  }
  return sums;
}

/// The fixed-size LS-SVM (Suykens et al., 2002): least squares over the basis's expansion, with the
/// penalty w' K w. `members` are the examples in the basis; the primal form has none.
std::vector<Matrix> solve_streamed(const LsSvmData& data, const KernelBasis& basis,
                                   std::span<const int> members, const LsSvmOptions& options,
                                   Job& job) {
  const int size = basis.size();
  Matrix penalty(size + 1, size + 1);
  // Kernel values share a large mean, which would use up the digits of their products.
  std::vector<float> shift(size);
  if (members.empty()) {
    for (int i = 0; i < size; ++i) penalty(i, i) = 1;
  } else {
    expand_in_parallel(basis, select_rows(data.inputs, members), penalty.view().col_range(0, size),
                       job);
    for (int i = 0; i < size; ++i) shift[i] = mean(penalty.row(i).first(size));
  }
  const NormalEquations never_held = stream_fold(data, -1, basis, shift, job);
  std::vector<NormalEquations> folds(data.fold_count);
  for (int f = 0; f < data.fold_count; ++f) folds[f] = stream_fold(data, f, basis, shift, job);

  // The bias is the intercept less shift . w. To have none is a constraint on the two.
  std::vector<float> no_bias = shift;
  no_bias.push_back(-1);
  if (options.bias) no_bias.clear();
  std::vector<Matrix> weights(data.fold_count + 1);
  job.for_each(length(weights), [&](int fold) {
    NormalEquations sums = never_held;
    kernels::add_scaled(penalty.values(), ridge_without(data, fold, options), sums.gram.values());
    for (int f = 0; f < data.fold_count; ++f) {
      if (f != fold) sums.add(folds[f]);
    }
    std::vector<int> kept = members.empty() ? indices(size) : outside_fold(data, members, fold);
    kept.push_back(size);
    Matrix x = solve_subject_to(sums.gram, sums.right, no_bias, kept, job).x;
    const Matrix shifted = kernels::product(as_row(shift), x.view().row_range(0, size));
    kernels::add_scaled(shifted.values(), -1, x.row(size));
    weights[fold] = std::move(x);
  });
  return weights;
}

std::vector<int> basis_examples(const LsSvmData& data, int most) {
  const std::int64_t count = data.inputs.rows;
  if (count <= most) return indices(data.inputs.rows);
  if (!data.basis.empty()) return {data.basis.begin(), data.basis.end()};
  std::vector<int> spaced(most);
  for (int i = 0; i < most; ++i) spaced[i] = static_cast<int>(i * count / most);
  return spaced;
}

}  // namespace

LsSvm::LsSvm(KernelBasis basis, MatrixView weights)
    : basis_(std::move(basis)),
      weights_(transpose(weights.row_range(0, basis_.size()))),
      biases_(weights.row(basis_.size()).begin(), weights.row(basis_.size()).end()) {}

LsSvm::LsSvm(const Record& record)
    : basis_(record.child("basis")),
      weights_(record.matrix("weights", Record::kAny, basis_.size())),
      biases_(record.floats("biases", weights_.rows())) {}

Record LsSvm::save() const {
  Record record("ls-svm");
  record.set("basis", basis_.save()).set("weights", weights_).set("biases", biases_);
  return record;
}

Matrix LsSvm::predict(MatrixView inputs) const {
  Matrix result = Matrix::uninitialized(inputs.rows, outputs());
  Matrix expanded = Matrix::uninitialized(std::min(kExpandRows, inputs.rows), basis_.size());
  for (int first = 0; first < inputs.rows; first += kExpandRows) {
    const int rows = std::min(kExpandRows, inputs.rows - first);
    basis_.expand(inputs.row_range(first, rows), expanded.view().row_range(0, rows));
    for (int r = 0; r < rows; ++r) {
      for (int o = 0; o < outputs(); ++o) {
        result(first + r, o) = kernels::dot(expanded.row(r), weights_.row(o)) + biases_[o];
      }
    }
  }
  return result;
}

std::vector<float> LsSvm::predict(std::span<const float> input, std::span<const int> wanted) const {
  Matrix expanded = Matrix::uninitialized(1, basis_.size());
  basis_.expand(as_row(input), expanded);
  std::vector<float> result;
  result.reserve(wanted.size());
  for (const int o : wanted) {
    result.push_back(kernels::dot(expanded.row(0), weights_.row(o)) + biases_[o]);
  }
  return result;
}

Matrix solve_ls_svm(Matrix kernel, MatrixView targets, float ridge, Job& job) {
  const int size = kernel.rows();
  for (int i = 0; i < size; ++i) kernel(i, i) += ridge;
  const ConstrainedSolution solution =
      solve_subject_to(kernel, targets, std::vector<float>(size, 1), indices(size), job);
  return with_biases(solution.x, solution.multipliers);
}

LsSvmFit fit_ls_svm(const LsSvmData& data, const LsSvmOptions& options, Job& job) {
  assert(data.inputs.rows > 0 && data.inputs.rows == data.targets.rows);
  const std::vector<int> members = basis_examples(data, options.basis_size);
  // The dual needs the examples themselves; a smaller basis is as good when it moves a little.
  const bool dual = length(members) == data.inputs.rows;
  KernelBasis basis(select_rows(data.inputs, members), options.kernel, !dual);
  const bool linear = options.kernel.type == Kernel::linear;

  std::vector<Matrix> weights;
  if (linear && data.inputs.cols < length(members)) {
    basis.make_primal();
    weights = solve_streamed(data, basis, {}, options, job);
  } else {
    weights = dual ? solve_dual(data, basis, options, job)
                   : solve_streamed(data, basis, members, options, job);
    if (linear) {  // one weight per input predicts the same, and faster
      const Matrix points = basis.points();
      for (Matrix& w : weights) {
        w = with_biases(kernels::product(points, w.view().row_range(0, basis.size())),
                        w.row(basis.size()));
      }
      basis.make_primal();
    }
  }

  LsSvmFit fit{LsSvm(basis, weights.back()), {}};
  for (int f = 0; f < data.fold_count; ++f) fit.without_fold.emplace_back(basis, weights[f]);
  return fit;
}

}  // namespace hymm
