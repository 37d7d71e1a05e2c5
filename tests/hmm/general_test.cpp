// The public HMMs against plain recursions in double precision, on every CPU target.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/numeric.h"
#include "core/random.h"
#include "hymm/error.h"
#include "hymm/hmm.h"
#include "support/each_target.h"

namespace hymm::hmm {
namespace {

using Table = std::vector<std::vector<double>>;

constexpr int kDimensions = 5;

Parameters random_gaussian_model(int states, int mixtures, bool banded) {
  Parameters model = initial_categories(states, mixtures, /*seed=*/states);
  for (int from = 0; banded && from < states; ++from) {
    const std::span<double> row(&model.transitions[from * states], states);
    std::ranges::fill(row, 0);
    row[from] = 0.75;
    row[std::min(from + 1, states - 1)] += 0.25;
  }
  Gaussians gaussians{mixtures, kDimensions, std::get<Categories>(model.emissions).probabilities};
  Random random(1);
  for (int i = 0; i < states * mixtures * kDimensions; ++i) {
    gaussians.means.push_back(1e6 + 1e-3 * random.normal());
    gaussians.variances.push_back(1e-6 * random.factor(2));
  }
  model.emissions = gaussians;
  return model;
}

double density_of(const Gaussians& gaussians, int state, const double* frame) {
  double total = 0;
  for (int g = state * gaussians.mixtures; g < (state + 1) * gaussians.mixtures; ++g) {
    double density = gaussians.weights[g];
    for (int d = 0; d < kDimensions; ++d) {
      const double variance = gaussians.variances[g * kDimensions + d];
      density *= std::exp(-square(frame[d] - gaussians.means[g * kDimensions + d]) / variance / 2) /
                 std::sqrt(2 * std::numbers::pi * variance);
    }
    total += density;
  }
  return total;
}

/// Rabiner's scaled forward and backward recursions, and Viterbi's beside them.
struct Textbook {
  Textbook(const Parameters& model, const std::vector<double>& frames)
      : states(length(model.start)), arcs(states, std::vector<double>(states)) {
    const auto arc = [&](int from, int to) { return model.transitions[from * states + to]; };
    Table likelihoods;
    std::vector<double> best;
    for (int t = 0; t < length(frames) / kDimensions; ++t) {
      std::vector<double> likelihood(states);
      std::vector<double> alpha = t == 0 ? model.start : std::vector<double>(states);
      std::vector<double> next_best = alpha;
      for (int to = 0; to < states; ++to) {
        for (int from = 0; t > 0 && from < states; ++from) {
          alpha[to] += posteriors.back()[from] * arc(from, to);
          next_best[to] = std::max(next_best[to], best[from] * arc(from, to));
        }
        likelihood[to] =
            density_of(std::get<Gaussians>(model.emissions), to, &frames[t * kDimensions]);
        alpha[to] *= likelihood[to];
        next_best[to] *= likelihood[to];
      }
      const double total = mean(alpha) * states;
      for (auto* row : {&alpha, &likelihood, &next_best}) {
        for (double& value : *row) value /= total;
      }
      score += std::log(total);
      posteriors.push_back(alpha);
      likelihoods.push_back(likelihood);
      best = next_best;
    }
    best_score = score + std::log(std::ranges::max(best));

    std::vector<double> beta(states, 1);
    for (int t = length(posteriors) - 2; t >= 0; --t) {
      std::vector<double> earlier(states);
      for (int from = 0; from < states; ++from) {
        for (int to = 0; to < states; ++to) {
          const double onward = arc(from, to) * likelihoods[t + 1][to] * beta[to];
          earlier[from] += onward;
          arcs[from][to] += posteriors[t][from] * onward;
        }
        posteriors[t][from] *= earlier[from];
      }
      beta = earlier;
    }
  }

  int states;
  Table arcs;  // expected uses
  Table posteriors;
  double score = 0;
  double best_score = 0;
};

double score_along(const Parameters& model, const std::vector<double>& frames,
                   const std::vector<int>& path) {
  double score = 0;
  for (int t = 0; t < length(path); ++t) {
    score += std::log(
        (t == 0 ? model.start[path[0]]
                : model.transitions[path[t - 1] * length(model.start) + path[t]]) *
        density_of(std::get<Gaussians>(model.emissions), path[t], &frames[t * kDimensions]));
  }
  return score;
}

void expect_textbook_results(const Parameters& model) {
  const std::vector<double> frames = sample(model, 300, /*seed=*/0).values;
  const Sequences data{std::span(frames), kDimensions};
  const Textbook expected(model, frames);
  testing::on_each_target([&] {
    EXPECT_NEAR(score(model, data).front(), expected.score, 1e-3);
    const Decoded decoded = decode(model, data);
    EXPECT_NEAR(decoded.log_probability, expected.best_score, 1e-3);
    EXPECT_NEAR(score_along(model, frames, decoded.states), expected.best_score, 1e-3);

    const Matrix posteriors = smooth(model, data).posteriors;
    const Parameters next = fit(model, data, {.iterations = 1}).parameters;
    double worst = 0;
    for (int s = 0; s < expected.states; ++s) {
      for (int t = 0; t < posteriors.rows(); ++t) {
        worst = std::max(worst, std::abs(posteriors(t, s) - expected.posteriors[t][s]));
      }
      const double departures = mean(expected.arcs[s]) * expected.states;
      for (int to = 0; departures > 0.01 && to < expected.states; ++to) {
        worst = std::max(worst, std::abs(next.transitions[s * expected.states + to] -
                                         expected.arcs[s][to] / departures));
      }
    }
    EXPECT_LT(worst, 1e-4);
  });
}

TEST(GeneralHmm, FullyConnectedModelsFollowTheTextbook) {
  for (const int states : {1, 3, 17, 50}) {
    SCOPED_TRACE(states);
    expect_textbook_results(random_gaussian_model(states, 1 + states % 3, false));
  }
}

TEST(GeneralHmm, BandedModelsFollowTheTextbook) {
  expect_textbook_results(random_gaussian_model(19, 2, true));
}

TEST(GeneralHmm, OneStateLearnsTheMomentsOfItsData) {
  const std::vector<double> frames = sample(random_gaussian_model(2, 1, false), 777, 0).values;
  const Sequences data{std::span(frames), kDimensions};
  testing::on_each_target([&] {
    const Fitted fitted = fit(random_gaussian_model(1, 1, false), data);
    EXPECT_TRUE(fitted.converged);
    const auto& learnt = std::get<Gaussians>(fitted.parameters.emissions);
    for (int d = 0; d < kDimensions; ++d) {
      std::vector<double> column;
      for (int i = d; i < length(frames); i += kDimensions) column.push_back(frames[i] - 1e6);
      const double centre = mean(column);
      for (double& value : column) value = square(value - centre);
      EXPECT_NEAR(learnt.means[d] - 1e6, centre, 1e-8);
      EXPECT_NEAR(learnt.variances[d], mean(column), 1e-10);
    }
  });
}

TEST(GeneralHmm, TwoCorrelatedColumnsHaveTheirClosedForm) {
  constexpr double kRho = -0.8;
  const Parameters model{{1}, {1}, Gaussians{1, 2, {1}, {0, 0}, {1, 4}, {1, kRho, kRho, 1}}};
  const std::vector<double> frames = sample(model, 5'001, 0).values;
  double expected = 0;
  for (int i = 0; i < length(frames); i += 2) {
    const double x = frames[i];
    const double y = frames[i + 1] / 2;
    expected -= (x * x - 2 * kRho * x * y + y * y) / (1 - square(kRho)) / 2 +
                std::log(2 * std::numbers::pi * 2 * std::sqrt(1 - square(kRho)));
  }
  const Sequences data{std::span(frames), 2};
  testing::on_each_target([&] {
    EXPECT_NEAR(score(model, data).front(), expected, 1e-2);
    EXPECT_NEAR(std::get<Gaussians>(fit(model, data).parameters.emissions).correlations[1], kRho,
                0.02);
  });
}

TEST(GeneralHmm, APathThatStartsFaintCanStillWin) {
  // Only state 0 can emit the last symbol, and nothing returns to it.
  const Parameters model{{1, 0}, {0.5, 0.5, 0, 1}, Categories{2, {1e-3, 0.999, 1, 0}}};
  std::vector<int> symbols(100, 0);
  symbols.back() = 1;
  EXPECT_NEAR(score(model, {std::span<const int>(symbols)}).front(),
              99 * std::log(0.5 * 1e-3) + std::log(0.999), 1e-2);
}

TEST(GeneralHmm, RefusesTablesOfTheWrongSize) {
  Parameters model = random_gaussian_model(2, 2, false);
  std::get<Gaussians>(model.emissions).means.pop_back();
  EXPECT_THROW(sample(model, 1, 0), Error);
  EXPECT_THROW(initial_categories(0, 2, 0), OptionError);
}

}  // namespace
}  // namespace hymm::hmm
