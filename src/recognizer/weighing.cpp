#include "recognizer/weighing.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/numeric.h"
#include "kernels/elementwise.h"

namespace hymm {
namespace {

/// For each member, how far each probe's nearest rivals score above its true class: a row per
/// rival, a column per probe.
std::vector<Matrix> rival_leads(std::span<const Evidence* const> members,
                                std::span<const Probe> probes, const std::vector<int>& scored) {
  constexpr int kMostRivals = 8;
  const int classes = length(members.front()->probe_scores[scored.front()]);
  const int rivals = std::min(kMostRivals, classes - 1);
  std::vector<Matrix> leads(members.size(), Matrix(rivals, length(scored)));
  for (int i = 0; i < length(scored); ++i) {
    const int label = probes[scored[i]].label;
    std::vector<float> fused(classes);
    for (const Evidence* member : members) {
      kernels::add_scaled(member->probe_scores[scored[i]], member->role.weight, fused);
    }
    fused[label] = std::numeric_limits<float>::lowest();
    const std::vector<int> nearest = top_indices(fused, rivals);
    for (int m = 0; m < length(members); ++m) {
      const std::vector<float>& scores = members[m]->probe_scores[scored[i]];
      for (int r = 0; r < rivals; ++r) leads[m](r, i) = scores[nearest[r]] - scores[label];
    }
  }
  return leads;
}

/// The mean of -ln P(true class). A little probability is kept back for wrong labels.
double mean_surprise(const std::vector<Matrix>& leads, const std::vector<float>& weights) {
  constexpr float kMislabelled = 1e-3F;
  Matrix odds(leads.front().rows(), leads.front().cols());
  for (int m = 0; m < length(leads); ++m) {
    kernels::add_scaled(leads[m].values(), weights[m], odds.values());
  }
  kernels::exp_in_place(odds.values());
  std::vector<float> totals(odds.cols(), 1);
  for (int r = 0; r < odds.rows(); ++r) kernels::add_scaled(odds.row(r), 1, totals);
  for (float& total : totals) total = 1 / total;
  kernels::log_in_place(totals, kMislabelled);
  return -kernels::sum(totals) / length(totals);
}

/// Compass search: the objective is cheap, has a few variables, and need not be convex.
template <class Objective>
std::vector<double> minimum_near_zero(int variables, Objective objective) {
  std::vector<double> best(variables);
  double lowest = objective(best);
  for (double step = 0.5; step > 0.01;) {
    const double before = lowest;
    for (int move = 0; move < 2 * variables; ++move) {
      std::vector<double> trial = best;
      trial[move / 2] += move % 2 == 0 ? step : -step;
      if (const double value = objective(trial); value < lowest) {
        lowest = value;
        best = trial;
      }
    }
    if (lowest == before) step /= 2;
  }
  return best;
}

}  // namespace

std::vector<int> scored_by_all(std::span<const Evidence* const> members, int probes) {
  std::vector<int> scored = indices(probes);
  for (const Evidence* member : members) {
    std::erase_if(scored, [&](int probe) { return member->probe_scores[probe].empty(); });
  }
  return scored;
}

std::vector<float> weigh_members(std::span<const Evidence* const> members,
                                 std::span<const Probe> probes) {
  // The prior's standard deviations, for the logarithms of the common factor and of each ratio.
  constexpr double kCommonSpread = 0.7;
  constexpr double kRatioSpread = 0.2;
  // Probes share speakers and originals, so many of them still say little about new ones.
  constexpr int kMostIndependent = 150;

  const int count = length(members);
  const auto weights_at = [&](const std::vector<double>& logs) {
    std::vector<float> weights(count);
    for (int m = 0; m < count; ++m) {
      weights[m] = static_cast<float>(members[m]->role.weight * std::exp(logs[m] + logs[count]));
    }
    return weights;
  };
  const std::vector<int> scored = scored_by_all(members, length(probes));
  if (scored.empty() || length(members.front()->probe_scores[scored.front()]) < 2) {
    return weights_at(std::vector<double>(count + 1));
  }
  const std::vector<Matrix> leads = rival_leads(members, probes, scored);
  const int independent = std::min(length(scored), kMostIndependent);
  return weights_at(minimum_near_zero(count + 1, [&](const std::vector<double>& logs) {
    double cost = independent * mean_surprise(leads, weights_at(logs));
    for (int m = 0; m <= count; ++m) {
      cost += 0.5 * square(logs[m] / (m < count ? kRatioSpread : kCommonSpread));
    }
    return cost;
  }));
}

}  // namespace hymm
