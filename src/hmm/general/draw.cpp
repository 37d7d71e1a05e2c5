// What is random: the parameters that training starts from, and sequences drawn from a model.
#include <cmath>
#include <limits>

#include "core/fail.h"
#include "core/limits.h"
#include "core/numeric.h"
#include "core/random.h"
#include "hmm/general/tables.h"
#include "kernels/k_means.h"

namespace hymm::hmm {
namespace {

/// Enough random frames to place the means, with columns of variance 1.
Matrix standardized_sample(const Sequences& data, const Spread& spread, int gaussians,
                           Random& random) {
  const int steps = sequence_starts(data).back();
  Matrix sample(std::min(steps, std::max(2'000, 40 * gaussians)), data.width);
  const auto fill = [&](auto values) {
    for (int r = 0; r < sample.rows(); ++r) {
      const std::size_t step = sample.rows() == steps ? r : random.below(steps);
      for (int d = 0; d < data.width; ++d) {
        sample(r, d) =
            (values[step * data.width + d] - spread.means[d]) / std::sqrt(spread.variances[d]);
      }
    }
  };
  std::visit(fill, data.values);
  return sample;
}

/// The best of a few runs of k-means. Centres repeat if there are too few distinct points.
Matrix cluster_centres(MatrixView points, int count, Random& random) {
  constexpr int kRuns = 4;
  Matrix best;
  double least = std::numeric_limits<double>::infinity();
  for (int run = 0; run < kRuns; ++run) {
    Matrix centres = kernels::k_means(points, count, random);
    const double distortion = mean(kernels::Centres(centres).assign(points).distances);
    if (distortion >= least) continue;
    least = distortion;
    best = std::move(centres);
  }
  std::vector<int> rows = indices(count);
  for (int& row : rows) row %= best.rows();
  return select_rows(best, rows);
}

/// Clusters each state's points again.
Matrix component_centres(MatrixView points, const Matrix& of_states, int mixtures, Random& random) {
  const std::vector<int> nearest = kernels::Centres(of_states).assign(points).nearest;
  std::vector<std::vector<int>> members(of_states.rows());
  for (int r = 0; r < points.rows; ++r) members[nearest[r]].push_back(r);
  std::vector<Matrix> centres;
  centres.reserve(members.size());
  for (const std::vector<int>& rows : members) {
    centres.push_back(rows.empty() ? cluster_centres(points, mixtures, random)
                                   : cluster_centres(select_rows(points, rows), mixtures, random));
  }
  return stack_rows(centres);
}

std::vector<double> even_rows(int rows, int width) {
  std::vector<double> table(static_cast<std::size_t>(rows) * width, 1.0 / width);
  return table;
}

/// Each row is uniform over all distributions.
std::vector<double> random_rows(int rows, int width, Random& random) {
  std::vector<double> table = even_rows(rows, width);
  std::vector<double> counts(table.size());
  for (double& count : counts) count = -std::log(1 - random.uniform());
  reestimate_rows(counts, 0, width, table);
  return table;
}

/// Draws columns from the rows of a table of probabilities.
class RowSampler {
 public:
  RowSampler(std::vector<double> table, int width) : sums_(std::move(table)), width_(width) {
    for (auto row = sums_.begin(); row != sums_.end(); row += width) {
      std::partial_sum(row, row + width, row);
    }
  }

  int draw(int row, Random& random) const {
    const auto sums = std::span(sums_).subspan(static_cast<std::size_t>(row) * width_, width_);
    const double share = static_cast<double>(random.bits() >> 12) * 0x1p-52;
    return static_cast<int>(std::ranges::upper_bound(sums, share * sums.back()) - sums.begin());
  }

 private:
  std::vector<double> sums_;
  int width_;
};

void emit(const Gaussians& gaussians, Random& random, Sampled& sampled) {
  const RowSampler components(gaussians.weights, gaussians.mixtures);
  const int width = gaussians.dimensions;
  std::vector<std::vector<double>> factors;
  for (int g = 0; !gaussians.correlations.empty() && g < length(gaussians.weights); ++g) {
    factors.push_back(correlation_factor(gaussians, g));
  }
  sampled.values.reserve(sampled.states.size() * width);
  std::vector<double> normals(width);
  for (const int state : sampled.states) {
    const std::size_t g = state * gaussians.mixtures + components.draw(state, random);
    for (double& normal : normals) normal = random.normal();
    for (int d = 0; d < width; ++d) {
      const double z = factors.empty() ? normals[d]
                                       : std::inner_product(normals.begin(), normals.end(),
                                                            &factors[g][d * width], 0.0);
      sampled.values.push_back(gaussians.means[g * width + d] +
                               std::sqrt(gaussians.variances[g * width + d]) * z);
    }
  }
}

void emit(const Categories& categories, Random& random, Sampled& sampled) {
  const RowSampler symbols(categories.probabilities, categories.symbols);
  for (const int state : sampled.states) sampled.values.push_back(symbols.draw(state, random));
}

}  // namespace

Parameters initial_gaussians(const Sequences& data, int states, int mixtures, std::uint64_t seed) {
  check_count("states", states, limits::kStates);
  check_count("mixtures", mixtures, limits::kMixtures);
  sequence_starts(data);
  const Spread spread = column_spread(data);
  Random random(seed);
  const Matrix points = standardized_sample(data, spread, states * mixtures, random);
  Matrix centres = cluster_centres(points, states, random);
  if (mixtures > 1) centres = component_centres(points, centres, mixtures, random);

  Gaussians gaussians{mixtures, data.width, even_rows(states, mixtures)};
  for (int g = 0; g < centres.rows(); ++g) {
    for (int d = 0; d < data.width; ++d) {
      gaussians.means.push_back(spread.means[d] + centres(g, d) * std::sqrt(spread.variances[d]));
      gaussians.variances.push_back(spread.variances[d]);
    }
  }
  return {even_rows(1, states), even_rows(states, states), std::move(gaussians)};
}

Parameters initial_categories(int states, int symbols, std::uint64_t seed) {
  check_count("states", states, limits::kStates);
  check_count("symbols", symbols, kMostEmissions / states);
  Random random(seed);
  return {even_rows(1, states), random_rows(states, states, random),
          Categories{symbols, random_rows(states, symbols, random)}};
}

Sampled sample(const Parameters& model, int steps, std::uint64_t seed) {
  check_parameters(model);
  check_count("steps", steps, kMostSteps);
  Random random(seed);
  const int states = length(model.start);
  const RowSampler transitions(model.transitions, states);
  Sampled sampled{{RowSampler(model.start, states).draw(0, random)}};
  while (length(sampled.states) < steps) {
    sampled.states.push_back(transitions.draw(sampled.states.back(), random));
  }
  std::visit([&](const auto& emissions) { emit(emissions, random, sampled); }, model.emissions);
  return sampled;
}

}  // namespace hymm::hmm
