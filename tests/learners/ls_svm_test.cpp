#include "learners/ls_svm.h"

#include "core/numeric.h"
#include "hymm/error.h"
#include "kernels/multiply.h"
#include "learners/ridge.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

using Table = std::vector<std::vector<double>>;

/// Gauss-Jordan elimination of an augmented matrix; returns its last column.
std::vector<double> eliminate(Table rows) {
  const int size = length(rows);
  for (int k = 0; k < size; ++k) {
    std::swap(rows[k], *std::max_element(rows.begin() + k, rows.end(), [k](auto& a, auto& b) {
                return std::abs(a[k]) < std::abs(b[k]);
              }));
    for (int r = 0; r < size; ++r) {
      const double factor = r == k ? 0 : rows[r][k] / rows[k][k];
      for (int c = k; c <= size; ++c) rows[r][c] -= factor * rows[k][c];
    }
  }
  std::vector<double> x(size);
  for (int r = 0; r < size; ++r) x[r] = rows[r][size] / rows[r][r];
  return x;
}

/// The kernels as ls_svm.h and kernel_basis.h define them.
struct PlainKernel {
  PlainKernel(MatrixView examples, KernelOptions kernel) : options(kernel) {
    ColumnMoments moments;
    moments.add(examples);
    centre = moments.means();
    for (const float variance : moments.variances()) unit += 2 * variance * square(kernel.width);
  }

  double operator()(std::span<const float> x, std::span<const float> y) const {
    double distance = 0;
    double dot = 0;
    for (int i = 0; i < length(x); ++i) {
      distance += square(x[i] - y[i]) / unit;
      dot += (x[i] - centre[i]) * (y[i] - centre[i]) / unit;
    }
    if (options.type == Kernel::gaussian) return std::exp(-distance);
    if (options.type == Kernel::exponential) return std::exp(-std::sqrt(distance));
    return options.type == Kernel::linear ? dot : std::pow(1 + dot, options.degree);
  }

  KernelOptions options;
  std::vector<float> centre;
  double unit = 0;
};

struct SvmProblem {
  SvmProblem() {
    for (int i = 0; i < inputs.rows(); ++i) {
      targets(i, 0) = inputs(i, 0) * inputs(i, 1) + inputs(i, 2) > 0.3F ? 1 : -1;
      weights.push_back(random.uniform(0.5F, 2));
      folds.push_back(i % 4 - 1);
    }
  }

  LsSvmFit fit(const LsSvmOptions& options, int threads = 1) const {
    Job job({.threads = threads});
    return fit_ls_svm({inputs, targets, weights, folds, 3}, options, job);
  }

  /// Answers the queries from the bordered system of Suykens and Vandewalle, less one fold.
  Matrix by_linear_system(const LsSvmOptions& options, int without) const {
    const PlainKernel kernel(inputs, options.kernel);
    std::vector<int> used = indices(inputs.rows());
    std::erase_if(used, [&](int i) { return folds[i] == without; });
    const int size = length(used);
    Table system(size + 1, std::vector<double>(size + 2));
    for (int r = 0; r < size; ++r) {
      for (int c = 0; c < size; ++c)
        system[r][c] = kernel(inputs.row(used[r]), inputs.row(used[c]));
      system[r][r] += options.ridge * size / inputs.rows() / weights[used[r]];
      system[r][size] = system[size][r] = options.bias ? 1 : 0;
      system[r][size + 1] = targets(used[r], 0);
    }
    system[size][size] = options.bias ? 0 : 1;
    const std::vector<double> alphas = eliminate(system);
    Matrix answers(queries.rows(), 1, static_cast<float>(alphas[size]));
    for (int q = 0; q < queries.rows(); ++q) {
      for (int i = 0; i < size; ++i) {
        answers(q, 0) += alphas[i] * kernel(queries.row(q), inputs.row(used[i]));
      }
    }
    return answers;
  }

  Random random{1};
  Matrix inputs = random_matrix(150, 4, random);
  Matrix queries = random_matrix(20, 4, random);
  Matrix targets{150, 1};
  std::vector<float> weights;
  std::vector<int> folds;
};

TEST(LsSvm, SolvesItsLinearSystemWithAndWithoutEachFold) {
  const SvmProblem problem;
  for (const Kernel type :
       {Kernel::gaussian, Kernel::exponential, Kernel::linear, Kernel::polynomial}) {
    for (const bool bias : {true, false}) {
      const LsSvmOptions options{.kernel = {type, 0.8F, 3}, .ridge = 0.1F, .bias = bias};
      const LsSvmFit fit = problem.fit(options);
      EXPECT_TRUE(
          near(fit.machine.predict(problem.queries), problem.by_linear_system(options, 9), 5e-3));
      EXPECT_TRUE(near(fit.without_fold[1].predict(problem.queries),
                       problem.by_linear_system(options, 1), 5e-3));
    }
  }
}

TEST(LsSvm, SolvesAGivenKernelMatrixWorkedByHand) {
  // 2 a + b = 3 and -2 a + b = 1.
  Job job;
  const Matrix weights = solve_ls_svm(matrix_of({{1, 0}, {0, 1}}), matrix_of({{3}, {1}}), 1, job);
  EXPECT_TRUE(near(weights, matrix_of({{0.5F}, {-0.5F}, {2}}), 1e-6));
}

TEST(LsSvm, ABasisThatSpansTheKernelsSpaceLosesNothing) {
  const SvmProblem problem;
  for (const bool bias : {true, false}) {
    // Quadratics in four inputs have 15 dimensions. The basis's spread differs a little from the
    // whole set's, which a small ridge makes immaterial.
    const LsSvmOptions options{
        .kernel = {Kernel::polynomial}, .ridge = 1e-3F, .bias = bias, .basis_size = 40};
    const LsSvmFit fit = problem.fit(options);
    EXPECT_TRUE(
        near(fit.machine.predict(problem.queries), problem.by_linear_system(options, 9), 0.02));
    EXPECT_TRUE(near(fit.without_fold[2].predict(problem.queries),
                     problem.by_linear_system(options, 2), 0.02));
  }
}

TEST(LsSvm, ALinearMachineWithMoreInputsThanExamplesFitsThem) {
  Random random(2);
  const Matrix inputs = random_matrix(10, 50, random);
  const Matrix targets = random_matrix(10, 3, random);
  Job job;
  const LsSvm machine =
      fit_ls_svm({inputs, targets}, {.kernel = {Kernel::linear}, .ridge = 1e-4F}, job).machine;
  EXPECT_TRUE(near(machine.predict(inputs), targets, 0.01));
  EXPECT_FALSE(machine.save().child("basis").has("points"));
}

TEST(LsSvm, WithoutABiasAnswersZeroFarAway) {
  const SvmProblem problem;
  for (const int basis_size : {40, 200}) {
    const LsSvm machine = problem.fit({.bias = false, .basis_size = basis_size}).machine;
    EXPECT_NEAR(machine.predict(Matrix(1, 4, 100))(0, 0), 0, 1e-3);
  }
}

TEST(LsSvm, IsTheSameOnAnyNumberOfThreadsAndAfterLoading) {
  const SvmProblem problem;
  const LsSvm machine = problem.fit({.basis_size = 70}).machine;
  const LsSvm loaded(problem.fit({.basis_size = 70}, 3).machine.save());
  EXPECT_EQ(machine.predict(problem.queries), loaded.predict(problem.queries));
  EXPECT_THROW(LsSvm(machine.save().set("weights", Matrix(1, 3))), Error);
}

TEST(LsSvm, LearnsFromIdenticalExamples) {
  Job job;
  for (const int basis_size : {2, 10}) {
    const Matrix inputs(6, 3, 1e9F);
    const LsSvmFit fit = fit_ls_svm({inputs, Matrix(6, 1, 1)}, {.basis_size = basis_size}, job);
    EXPECT_TRUE(near(fit.machine.predict(inputs), Matrix(6, 1, 1), 1e-3));
  }
}

TEST(Ridge, RecoversAKnownSolutionAcrossSeveralBlocks) {
  Random random(3);
  const Matrix rows = random_matrix(600, 270, random);
  const Matrix solution = random_matrix(270, 5, random);
  const Matrix right =
      kernels::product(kernels::transposed(rows), kernels::product(rows, solution));
  Matrix gram(270, 270);
  Job job;
  add_gram(rows, gram, job);
  EXPECT_TRUE(near(solve_ridge(gram, 0, right, job), solution, 1e-3));
}

TEST(Ridge, SharesTheWeightBetweenEqualColumns) {
  Job job;
  const Matrix x = solve_ridge(Matrix(2, 2, 1), 0, Matrix(2, 1, 1), job);
  EXPECT_TRUE(near(x, Matrix(2, 1, 0.5F), 0.02));
}

}  // namespace
}  // namespace hymm::testing
