#include "kernels/dense_trellis.h"

#include <cmath>
#include <utility>

#include "kernels/multiply.h"
#include "kernels/trellis.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/dense_trellis.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

// Likelihoods are lifted by this, so that their products with two arcs are never subnormal.
constexpr float kLift = 0x1p40F;

HWY_INLINE Vector zero_below(float least, Vector x) {
  return hn::IfThenZeroElse(x < splat(least), x);
}

HWY_INLINE Vector without_padding(const float* row, int state, int states, float padding) {
  return hn::IfThenElse(hn::FirstN(Floats(), std::min(kWidth, states - state)), load(row + state),
                        splat(padding));
}

HWY_INLINE float best_state_score(const float* row, int states) {
  Vector best = splat(kImpossible);
  for (int s = 0; s < states; s += kWidth) {
    best = hn::Max(best, without_padding(row, s, states, kImpossible));
  }
  return max_of(best);
}

template <int kVectors, class Take>
HWY_INLINE void spread_tile(const float* from, MatrixView arcs, int col, Take take) {
  Vector sums[kVectors];
  for (Vector& sum : sums) sum = splat(0);
  for (int s = 0; s < arcs.rows; ++s) {
    HYMM_UNROLL
    for (int v = 0; v < kVectors; ++v) {
      sums[v] = hn::MulAdd(splat(from[s]), load(&arcs(s, col + v * kWidth)), sums[v]);
    }
  }
  HYMM_UNROLL
  for (int v = 0; v < kVectors; ++v) take(col + v * kWidth, sums[v]);
}

/// Calls `take(state, vector)` with the product of `from` and `arcs`. Each step waits for the last,
/// so several vectors are summed at once, and none goes through memory on its way to `take`.
template <class Take>
HWY_INLINE void spread(const float* from, MatrixView arcs, Take take) {
  const int vectors = (arcs.rows + kWidth - 1) / kWidth;
  int v = 0;
  for (; v + 4 <= vectors; v += 4) spread_tile<4>(from, arcs, v * kWidth, take);
  if (vectors - v == 3) spread_tile<3>(from, arcs, v * kWidth, take);
  if (vectors - v == 2) spread_tile<2>(from, arcs, v * kWidth, take);
  if (vectors - v == 1) spread_tile<1>(from, arcs, v * kWidth, take);
}

/// Each row becomes kLift e^(score - its best). Returns the sum of the bests.
HWY_INLINE double to_likelihoods(MutableMatrixView scores, int states) {
  double taken_out = 0;
  for (int t = 0; t < scores.rows; ++t) {
    float* row = &scores(t, 0);
    const float best = best_state_score(row, states);
    taken_out += best;
    for (int s = 0; s < scores.cols; s += kWidth) {
      const Vector score =
          s < states ? without_padding(row, s, states, 2 * kImpossible) : splat(2 * kImpossible);
      store(zero_below(1e-27F, exp_of(score - splat(best))) * splat(kLift), row + s);
    }
  }
  return taken_out;
}

double dense_filter(MatrixView arcs, MutableMatrixView scores, std::span<float> predicted) {
  const int states = arcs.rows;
  double log_probability = to_likelihoods(scores, states);
  double probability = 1;
  Vector sums = splat(0);
  for (int s = 0; s < states; s += kWidth) {
    store(load(&scores(0, s)) * load(&predicted[s]), &scores(0, s));
    sums += load(&scores(0, s));
    store(splat(1), &predicted[s]);  // it serves as the likelihoods of a step past the last
  }
  for (int t = 0; t < scores.rows; ++t) {
    float* row = &scores(t, 0);
    float* next = t + 1 < scores.rows ? &scores(t + 1, 0) : predicted.data();
    const float total = sum_of(sums);
    const Vector scale = splat(1 / total);
    sums = splat(0);
    spread(row, arcs, [&](int s, Vector arriving) HWY_ATTR {
      const Vector joint = arriving * scale * load(next + s);
      store(joint, next + s);
      sums += joint;
    });
    for (int s = 0; s < states; s += kWidth) {
      store(zero_below(1e-20F, load(row + s) * scale), row + s);
    }
    probability *= total * (1 / kLift);
    if (probability < 1e-200) log_probability += std::log(std::exchange(probability, 1));
  }
  return log_probability + std::log(probability);
}

// xi(i, j) = filtered(i) arc(i, j) ratio(j), where ratio is the next step's posterior over its
// prediction. The posterior is the sum of that over j.
Matrix dense_smooth(MatrixView arcs, MatrixView reversed, MutableMatrixView lattice) {
  const int states = arcs.rows;
  const Matrix filtered(lattice.row_range(0, lattice.rows - 1));
  const MatrixView unpadded = filtered.view().col_range(0, states);
  Matrix ratios = product(unpadded, arcs);
  const MutableMatrixView rows = ratios;
  const auto over_prediction = [&](int t, int s) HWY_ATTR {
    return load(&lattice(t + 1, s)) / hn::Max(load(&rows(t, s)), splat(1e-20F));
  };
  const int last = rows.rows - 1;
  for (int s = 0; s < states; s += kWidth) store(over_prediction(last, s), &rows(last, s));
  for (int t = last; t >= 0; --t) {
    spread(&rows(t, 0), reversed, [&](int s, Vector onward) HWY_ATTR {
      if (t > 0) store(zero_below(1e-15F, onward * over_prediction(t - 1, s)), &rows(t - 1, s));
      store(zero_below(1e-15F, onward * load(&lattice(t, s))), &lattice(t, s));
    });
  }
  return product(transposed(unpadded), ratios);
}

template <int kVectors>
HWY_INLINE void best_tile(const float* from, MatrixView log_arcs, int col, float* to,
                          std::int16_t* sources) {
  Vector best[kVectors];
  hn::Vec<Integers> source[kVectors];
  for (int v = 0; v < kVectors; ++v) {
    best[v] = splat(from[0]) + load(&log_arcs(0, col + v * kWidth));
    source[v] = hn::Zero(Integers());
  }
  for (int s = 1; s < log_arcs.rows; ++s) {
    HYMM_UNROLL
    for (int v = 0; v < kVectors; ++v) {
      const Vector arrival = splat(from[s]) + load(&log_arcs(s, col + v * kWidth));
      const auto better = hn::RebindMask(Integers(), arrival > best[v]);
      source[v] = hn::IfThenElse(better, hn::Set(Integers(), s), source[v]);
      best[v] = hn::Max(best[v], arrival);
    }
  }
  const hn::Rebind<std::int16_t, Floats> shorts;
  for (int v = 0; v < kVectors; ++v) {
    store(best[v], to + col + v * kWidth);
    hn::StoreU(hn::DemoteTo(shorts, source[v]), shorts, sources + col + v * kWidth);
  }
}

double dense_best_paths(MatrixView log_arcs, MutableMatrixView scores, std::span<float> arrivals,
                        std::int16_t* sources) {
  constexpr int kStepsPerRecentring = 16;
  const int states = log_arcs.rows;
  double taken_out = 0;
  for (int t = 0; t < scores.rows; ++t, sources += states) {
    float* row = &scores(t, 0);
    // Taking out the best score first keeps an outlier from swamping the paths' differences.
    const float best = best_state_score(row, states);
    const float drift =
        t % kStepsPerRecentring == 0 ? best_state_score(arrivals.data(), states) : 0;
    taken_out += static_cast<double>(best) + drift;
    for (int s = 0; s < states; s += kWidth) {
      store(load(row + s) - splat(best) - splat(drift) + load(&arrivals[s]), row + s);
    }
    int s = 0;
    for (; s + kWidth < states; s += 2 * kWidth) {
      best_tile<2>(row, log_arcs, s, arrivals.data(), sources);
    }
    if (s < states) best_tile<1>(row, log_arcs, s, arrivals.data(), sources);
  }
  return taken_out;
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

double dense_filter(MatrixView arcs, MutableMatrixView scores, std::span<float> predicted) {
  HYMM_DISPATCH(dense_filter, arcs, scores, predicted);
}

Matrix dense_smooth(MatrixView arcs, MatrixView reversed, MutableMatrixView lattice) {
  HYMM_DISPATCH(dense_smooth, arcs, reversed, lattice);
}

double dense_best_paths(MatrixView log_arcs, MutableMatrixView scores, std::span<float> arrivals,
                        std::int16_t* sources) {
  HYMM_DISPATCH(dense_best_paths, log_arcs, scores, arrivals, sources);
}

}  // namespace hymm::kernels
#endif
