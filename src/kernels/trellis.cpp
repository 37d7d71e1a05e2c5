#include "kernels/trellis.h"

#include <algorithm>
#include <cmath>

#include "kernels/multiply.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/trellis.cpp"
#include "kernels/targets.h"
// The order matters: foreach_target.h includes this file again for each CPU target.
#include <hwy/foreach_target.h>
#include "kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hymm::kernels::HWY_NAMESPACE {

// Floats keep their digits if the running maximum moves into a double this often.
constexpr int kStepsPerRescale = 8;

/// Rows with a margin at both ends, so that a load shifted past the states reads `outside`.
class ShiftableRows {
 public:
  ShiftableRows(int rows, int width, float outside) : rows_(rows, width + 2 * kLanes, outside) {}
  float* operator[](int r) { return &rows_(r, kLanes); }

 private:
  Matrix rows_;
};

/// The diagonals that can lead into the vector of states that starts at `state`.
struct Diagonals {
  Diagonals(const Trellis& trellis, int state)
      : first(std::max(0, state - trellis.states + 1 - trellis.lowest_offset)),
        last(std::min(trellis.arcs.rows, state + kWidth - trellis.lowest_offset)) {}

  int first;
  int last;
};

/// ln P of reaching the vector of states at `state` along diagonal `d`.
HWY_INLINE Vector arrival(const Trellis& trellis, const float* previous, int state, int d) {
  return load(previous + state - trellis.lowest_offset - d) + load(&trellis.arcs(d, state));
}

HWY_INLINE Vector best_arrival(const Trellis& trellis, const float* previous, int state,
                               Diagonals diagonals) {
  Vector best = splat(kImpossible);
  for (int d = diagonals.first; d < diagonals.last; ++d) {
    best = hn::Max(best, arrival(trellis, previous, state, d));
  }
  return best;
}

template <Paths kPaths>
HWY_INLINE Vector all_arrivals(const Trellis& trellis, const float* previous, int state) {
  const Diagonals diagonals(trellis, state);
  const Vector best = best_arrival(trellis, previous, state, diagonals);
  if constexpr (kPaths == Paths::best) return best;
  Vector total = splat(0);
  for (int d = diagonals.first; d < diagonals.last; ++d) {
    total += exp_of(arrival(trellis, previous, state, d) - best);
  }
  return best + log_of(total);
}

HWY_INLINE float largest(const float* values, int states) {
  Vector best = splat(kImpossible);
  for (int s = 0; s < states; s += kWidth) best = hn::Max(best, load(values + s));
  return max_of(best);
}

HWY_INLINE float best_loop_exit(const Trellis& trellis, const float* previous) {
  Vector best = splat(kImpossible);
  for (int s = 0; s < trellis.states; s += kWidth) {
    best = hn::Max(best, load(previous + s) + load(trellis.loop_exit + s));
  }
  return max_of(best);
}

/// Turns logarithms into shares of their sum, and returns the logarithm of that sum.
HWY_INLINE float to_shares(float* values, int states) {
  const float top = largest(values, states);
  Vector sums = splat(0);
  for (int s = 0; s < states; s += kWidth) sums += exp_of(load(values + s) - splat(top));
  const float total = sum_of(sums);
  for (int s = 0; s < states; s += kWidth) {
    store(exp_of(load(values + s) - splat(top)) / splat(total), values + s);
  }
  return top + std::log(total);
}

template <Paths kPaths, bool kLoops = false>
double forward_over(const Trellis trellis, const MatrixView scores, MutableMatrixView lattice) {
  const int states = trellis.states;
  ShiftableRows rows(2, trellis.arcs.cols, kImpossible);
  float* previous = rows[0];
  float* current = rows[1];
  double taken_out = 0;
  for (int t = 0; t < scores.rows; ++t) {
    float rescale = 0;
    if (t > 0 && t % kStepsPerRescale == 0) rescale = largest(previous, states);
    taken_out += rescale;
    const Vector restart = splat(kLoops ? best_loop_exit(trellis, previous) : kImpossible);
    for (int s = 0; s < states; s += kWidth) {
      Vector before = t == 0 ? load(trellis.entry + s) : all_arrivals<kPaths>(trellis, previous, s);
      if constexpr (kLoops) before = hn::Max(before, restart + load(trellis.entry + s));
      const Vector after =
          before - splat(rescale) + load_some(&scores(t, s), states - s, kImpossible);
      store(after, current + s);
      if (lattice.rows > 0) store(after, &lattice(t, s));
    }
    std::swap(previous, current);
  }
  for (int s = 0; s < states; s += kWidth) {
    store(load(previous + s) + load(trellis.exit + s), current + s);
  }
  return taken_out +
         (kPaths == Paths::best ? largest(current, states) : to_shares(current, states));
}

double forward(const Trellis& trellis, MatrixView scores, Paths paths, MutableMatrixView lattice) {
  if (trellis.loop_exit != nullptr)
    return forward_over<Paths::best, true>(trellis, scores, lattice);
  return paths == Paths::best ? forward_over<Paths::best>(trellis, scores, lattice)
                              : forward_over<Paths::all>(trellis, scores, lattice);
}

/// Products of tiny shares would be subnormal, and slow.
HWY_INLINE Vector unless_tiny(Vector share) {
  return hn::IfThenZeroElse(share < splat(1e-15F), share);
}

/// Splits the posterior of each state among the arcs into it, as the forward pass weighed them:
/// xi(i, j) = gamma'(j) alpha(i) a(i, j) / sum_k alpha(k) a(k, j).
HWY_INLINE void split_among_arcs(const Trellis& trellis, const float* alpha,
                                 const float* next_posteriors, ShiftableRows& flows,
                                 MutableMatrixView arc_counts) {
  for (int s = 0; s < trellis.states; s += kWidth) {
    const Diagonals diagonals(trellis, s);
    const Vector best = best_arrival(trellis, alpha, s, diagonals);
    Vector total = splat(1e-30F);
    for (int d = diagonals.first; d < diagonals.last; ++d) {
      const Vector weight = unless_tiny(exp_of(arrival(trellis, alpha, s, d) - best));
      store(weight, flows[d] + s);
      total += weight;
    }
    const Vector share = unless_tiny(load(next_posteriors + s)) / total;
    for (int d = diagonals.first; d < diagonals.last; ++d) {
      const Vector flow = load(flows[d] + s) * share;
      store(flow, flows[d] + s);
      store(load(&arc_counts(d, s)) + flow, &arc_counts(d, s));
    }
  }
}

/// gamma(i) = sum_j xi(i, j). Returns the sum over all states.
HWY_INLINE Vector collect_from_arcs(const Trellis& trellis, ShiftableRows& flows,
                                    float* posteriors) {
  Vector total = splat(0);
  for (int s = 0; s < trellis.states; s += kWidth) {
    const int first = std::max(0, 1 - kWidth - s - trellis.lowest_offset);
    const int last = std::min(trellis.arcs.rows, trellis.states - s - trellis.lowest_offset);
    Vector posterior = splat(0);
    for (int d = first; d < last; ++d) posterior += load(flows[d] + s + trellis.lowest_offset + d);
    store(posterior, posteriors + s);
    total += posterior;
  }
  return total;
}

// Posteriors flow back along the arcs, so there are no backward variables, no logarithms, and no
// second reading of the scores.
void backward(const Trellis& shared, MutableMatrixView lattice, MutableMatrixView arc_counts) {
  const Trellis trellis = shared;  // a copy that stores cannot alias
  const int states = trellis.states;
  ShiftableRows alpha(1, lattice.cols, kImpossible);
  ShiftableRows flows(trellis.arcs.rows, lattice.cols, 0);

  float* last = &lattice(lattice.rows - 1, 0);
  for (int s = 0; s < states; s += kWidth) store(load(last + s) + load(trellis.exit + s), last + s);
  to_shares(last, states);
  for (int t = lattice.rows - 2; t >= 0; --t) {
    float* row = &lattice(t, 0);
    for (int s = 0; s < states; s += kWidth) store(load(row + s), alpha[0] + s);
    split_among_arcs(trellis, alpha[0], &lattice(t + 1, 0), flows, arc_counts);
    const Vector total = collect_from_arcs(trellis, flows, row);
    if (t % kStepsPerRescale != 0) continue;
    const Vector scale = splat(1 / std::max(sum_of(total), 1e-30F));  // undoes rounding drift
    for (int s = 0; s < states; s += kWidth) store(load(row + s) * scale, row + s);
  }
}

}  // namespace hymm::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hymm::kernels {

double forward(const Trellis& trellis, MatrixView scores, Paths paths, MutableMatrixView lattice) {
  HYMM_DISPATCH(forward, trellis, scores, paths, lattice);
}

void backward(const Trellis& trellis, MutableMatrixView lattice, MutableMatrixView arc_counts) {
  HYMM_DISPATCH(backward, trellis, lattice, arc_counts);
}

}  // namespace hymm::kernels
#endif
