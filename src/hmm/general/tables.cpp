#include "hmm/general/tables.h"

#include <cmath>

#include "core/fail.h"
#include "core/limits.h"
#include "core/numeric.h"

namespace hymm::hmm {
namespace {

constexpr int kMostDimensions = 10'000;

double total_of(std::span<const double> row) {
  return std::accumulate(row.begin(), row.end(), 0.0);
}

void check_size(std::string_view name, std::span<const double> table, int rows, int width) {
  if (std::ssize(table) == std::int64_t{rows} * width) return;
  fail("the {} have {} values, and need {} by {}", name, table.size(), rows, width);
}

void check_rows(std::string_view name, std::span<const double> table, int rows, int width) {
  check_size(name, table, rows, width);
  for (int r = 0; r < rows; ++r) {
    const auto row = table.subspan(static_cast<std::size_t>(r) * width, width);
    if (std::ranges::min(row) >= 0 && std::abs(total_of(row) - 1) < 1e-4) continue;
    fail("row {} of the {} sums to {:g} or has a negative value; give probabilities that sum to 1",
         r, name, total_of(row));
  }
}

void check_correlations(const Gaussians& gaussians) {
  const int width = gaussians.dimensions;
  check_size("correlations", gaussians.correlations, length(gaussians.weights), square(width));
  for (int g = 0; g < length(gaussians.weights); ++g) {
    const double* matrix = &gaussians.correlations[static_cast<std::size_t>(g) * square(width)];
    bool valid = !correlation_factor(gaussians, g).empty();
    for (int i = 0; i < square(width); ++i) {
      const int mirror = i % width * width + i / width;
      valid = valid && std::abs(matrix[i] - (mirror == i ? 1 : matrix[mirror])) < 1e-6;
    }
    if (!valid) fail("the covariances of Gaussian {} must be symmetric and positive definite", g);
  }
}

void check_emissions(const Gaussians& gaussians, int states) {
  check_count("mixtures", gaussians.mixtures, limits::kMixtures);
  check_count("dimensions", gaussians.dimensions, kMostDimensions);
  check_rows("weights", gaussians.weights, states, gaussians.mixtures);
  check_size("means", gaussians.means, states * gaussians.mixtures, gaussians.dimensions);
  check_size("variances", gaussians.variances, states * gaussians.mixtures, gaussians.dimensions);
  if (!std::ranges::all_of(gaussians.means, [](double mean) { return std::isfinite(mean); })) {
    fail("the means must be finite");
  }
  if (!std::ranges::all_of(gaussians.variances,
                           [](double v) { return v > 0 && std::isnormal(v); })) {
    fail("the variances must be positive and finite");
  }
  if (!gaussians.correlations.empty()) check_correlations(gaussians);
}

void check_emissions(const Categories& categories, int states) {
  check_count("symbols", categories.symbols, kMostEmissions / states);
  check_rows("emission probabilities", categories.probabilities, states, categories.symbols);
}

/// Sums about the first row keep their digits at any offset.
template <class Value>
Spread spread_of(std::span<const Value> values, int width) {
  const std::vector<double> origin(values.begin(), values.begin() + width);
  Spread spread{std::vector<double>(width), std::vector<double>(width)};
  for (std::size_t first = 0; first < values.size(); first += width) {
    for (int d = 0; d < width; ++d) {
      const double difference = values[first + d] - origin[d];
      spread.means[d] += difference;
      spread.variances[d] += square(difference);
    }
  }
  const auto steps = static_cast<double>(values.size()) / width;
  for (int d = 0; d < width; ++d) {
    const double variance = spread.variances[d] / steps - square(spread.means[d] / steps);
    if (!std::isfinite(variance)) fail("column {} of the data is not finite; correct it", d);
    spread.means[d] = origin[d] + spread.means[d] / steps;
    spread.variances[d] = variance > 1e-280 ? variance : 1;
  }
  return spread;
}

}  // namespace

void check_count(std::string_view name, int count, int most) {
  if (count >= 1 && count <= most) return;
  throw OptionError(
      fmt::format("the number of {} must be from 1 to {}, not {}", name, most, count));
}

void check_parameters(const Parameters& model) {
  const int states = length(model.start);
  check_count("states", states, limits::kStates);
  check_rows("start probabilities", model.start, 1, states);
  check_rows("transitions", model.transitions, states, states);
  std::visit([&](const auto& emissions) { check_emissions(emissions, states); }, model.emissions);
}

void check_options(const FitOptions& options, const Parameters& model) {
  const auto* gaussians = std::get_if<Gaussians>(&model.emissions);
  if (gaussians != nullptr &&
      (options.tied < 1 || length(gaussians->weights) % options.tied != 0)) {
    throw OptionError("the number of tied Gaussians must divide the number of all");
  }
  const auto sum = options.start_count + options.transition_count + options.weight_count +
                   options.variance_frames + options.variance_floor;
  if (options.iterations < 0 || options.variance_frames < 0 || options.variance_floor < 0 ||
      !std::isfinite(sum)) {
    throw OptionError("priors must be finite, and iterations and variances cannot be negative");
  }
}

std::vector<int> sequence_starts(const Sequences& data) {
  const std::int64_t size = std::visit([](auto values) { return std::ssize(values); }, data.values);
  if (size == 0 || data.width < 1 || size % data.width != 0) {
    fail("the data has {} values in steps of {}; give at least one whole step", size, data.width);
  }
  const std::int64_t steps = size / data.width;
  if (steps > kMostSteps) fail("the data has over {} steps; give a part of it", kMostSteps);
  if (data.lengths.empty()) return {0, static_cast<int>(steps)};
  const auto stated = std::accumulate(data.lengths.begin(), data.lengths.end(), std::int64_t{0});
  if (stated != steps || std::ranges::min(data.lengths) < 1) {
    fail("the lengths sum to {} and the data has {} steps; give each sequence's, of at least 1",
         stated, steps);
  }
  std::vector<int> starts(data.lengths.size() + 1);
  std::partial_sum(data.lengths.begin(), data.lengths.end(), starts.begin() + 1);
  return starts;
}

Spread column_spread(const Sequences& data) {
  return std::visit([&](auto values) { return spread_of(values, data.width); }, data.values);
}

std::vector<double> correlation_factor(const Gaussians& gaussians, int gaussian) {
  const int width = gaussians.dimensions;
  const double* matrix =
      &gaussians.correlations[static_cast<std::size_t>(gaussian) * square(width)];
  std::vector<double> factor(square(width));
  for (int i = 0; i < width; ++i) {
    double* row = &factor[i * width];
    for (int j = 0; j <= i; ++j) {
      const double* earlier = &factor[j * width];
      const double rest = matrix[i * width + j] - std::inner_product(row, row + j, earlier, 0.0);
      if (j == i && !(rest > 1e-12)) return {};
      row[j] = j == i ? std::sqrt(rest) : rest / earlier[j];
    }
  }
  return factor;
}

void reestimate_rows(std::span<const double> counts, double added, int width,
                     std::span<double> probabilities) {
  constexpr double kLeastProbability = 1e-10;
  std::vector<double> weights(width);
  for (std::size_t first = 0; first < probabilities.size(); first += width) {
    const std::span<double> row = probabilities.subspan(first, width);
    for (int i = 0; i < width; ++i) {
      weights[i] = row[i] > 0 ? std::max(counts[first + i] + added, 0.0) : 0;
    }
    const double total = total_of(weights);
    if (total <= 0) continue;
    for (int i = 0; i < width; ++i) {
      if (row[i] > 0) row[i] = std::max(weights[i] / total, kLeastProbability);
    }
    const double excess = total_of(row);
    for (double& probability : row) probability /= excess;
  }
}

}  // namespace hymm::hmm
