// The matrix product against the core's peak, which is a loop of nothing but multiply-adds.
#include "kernels/multiply.h"

#include <benchmark/benchmark.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/multiply.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

/// Returns how many floating-point operations it did.
double multiply_add_in_registers(float factor) {
  // Enough independent sums to hide the latency, and few enough for the registers.
  constexpr int kSums = HWY_ARCH_ARM_A64 || kWidth == 16 ? 24 : 12;
  constexpr int kRounds = 10'000;
  Vector sums[kSums];
  _Pragma("GCC unroll 24") for (int i = 0; i < kSums; ++i) sums[i] = splat(factor * i);
  for (int round = 0; round < kRounds; ++round) {
    _Pragma("GCC unroll 24") for (Vector& sum : sums) {
      sum = hn::MulAdd(splat(factor), splat(factor), sum);
    }
  }
  Vector total = splat(0);
  _Pragma("GCC unroll 24") for (const Vector& sum : sums) total += sum;
  benchmark::DoNotOptimize(sum_of(total));
  return 2.0 * kWidth * kSums * kRounds;
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {
namespace {

double run_at_peak(float factor) { HYMM_DISPATCH(multiply_add_in_registers, factor); }

benchmark::Counter per_second(double operations) {
  return {operations, benchmark::Counter::kIsIterationInvariantRate};
}

void peak(benchmark::State& state) {
  double operations = 0;
  while (state.KeepRunning()) operations = run_at_peak(0.5F);
  state.counters["flops"] = per_second(operations);
}

enum class Transpose { neither, left, right };

void times(benchmark::State& state, int rows, int depth, int cols, Transpose transpose) {
  const auto ones = [](int height, int width, bool turned) {
    Matrix matrix = turned ? Matrix(width, height) : Matrix(height, width);
    for (int r = 0; r < matrix.rows(); ++r) std::ranges::fill(matrix.row(r), 1.0F);
    return matrix;
  };
  const Matrix a = ones(rows, depth, transpose == Transpose::left);
  const Matrix b = ones(depth, cols, transpose == Transpose::right);
  const Factor left = transpose == Transpose::left ? transposed(a) : a;
  const Factor right = transpose == Transpose::right ? transposed(b) : b;
  Matrix c(rows, cols);
  while (state.KeepRunning()) multiply(left, right, c);
  state.counters["flops"] = per_second(2.0 * rows * depth * cols);
}

BENCHMARK(peak);
BENCHMARK_CAPTURE(times, network_on_a_word, 30, 192, 64, Transpose::neither);
BENCHMARK_CAPTURE(times, network_on_a_batch, 256, 192, 64, Transpose::neither);
BENCHMARK_CAPTURE(times, weight_gradient, 192, 256, 64, Transpose::left);
BENCHMARK_CAPTURE(times, input_gradient, 256, 64, 192, Transpose::right);
BENCHMARK_CAPTURE(times, gaussians_on_a_word, 60, 79, 320, Transpose::neither);
BENCHMARK_CAPTURE(times, kernel_matrix, 1024, 160, 1024, Transpose::right);
BENCHMARK_CAPTURE(times, large_square, 1024, 1024, 1024, Transpose::neither);

}  // namespace
}  // namespace hymm::kernels

BENCHMARK_MAIN();
#endif
