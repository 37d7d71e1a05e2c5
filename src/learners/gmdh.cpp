#include "learners/gmdh.h"

#include <limits>

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"
#include "learners/ridge.h"

// Signals are held as a row per variable and a column per example, so that every step runs along
// whole rows.
namespace hymm {
namespace {

constexpr int kGmdhTerms = 6;
constexpr int kGmdhFirstInputs = 12;
constexpr int kGmdhSurvivors = 8;
constexpr int kGmdhLayers = 6;

Matrix quadratic_terms(std::span<const float> a, std::span<const float> b) {
  Matrix terms(kGmdhTerms, length(a), 1);
  std::ranges::copy(a, terms.row(1).begin());
  std::ranges::copy(b, terms.row(2).begin());
  std::ranges::transform(a, b, terms.row(3).begin(), std::multiplies());
  std::ranges::transform(a, a, terms.row(4).begin(), std::multiplies());
  std::ranges::transform(b, b, terms.row(5).begin(), std::multiplies());
  return terms;
}

/// Outputs are bounded, since a polynomial of polynomials explodes away from its examples.
Matrix through_units(std::span<const Gmdh::Unit> units, const Matrix& signals) {
  Matrix result = Matrix::uninitialized(length(units), signals.cols());
  for (int u = 0; u < length(units); ++u) {
    kernels::multiply(as_row(units[u].coefficients),
                      quadratic_terms(signals.row(units[u].left), signals.row(units[u].right)),
                      result.view().row_range(u, 1));
  }
  for (float& value : result.values()) value = std::clamp(value, -0.25F, 1.25F);
  return result;
}

/// One side of the examples, as the layer under construction sees it.
struct GmdhSample {
  explicit GmdhSample(const LabelledRows& examples)
      : signals(transpose(examples.inputs)),
        targets(transpose(examples.targets())),
        weights(examples.weights) {}

  Matrix weighted(Matrix rows) const {
    kernels::standardize_rows(rows, std::vector<float>(weights.size()), weights);
    return rows;
  }

  Gmdh::Unit fit(int left, int right, Job& job) const {
    const Matrix terms = quadratic_terms(signals.row(left), signals.row(right));
    const Matrix weighted_terms = weighted(terms);
    Matrix gram(kGmdhTerms, kGmdhTerms);
    Matrix moments(kGmdhTerms, 1);
    for (int i = 0; i < kGmdhTerms; ++i) {
      moments(i, 0) = kernels::dot(weighted_terms.row(i), targets.values());
      for (int j = i; j < kGmdhTerms; ++j) {
        gram(i, j) = kernels::dot(weighted_terms.row(i), terms.row(j));
      }
    }
    Gmdh::Unit unit{left, right};
    std::ranges::copy(solve_ridge(gram, 0.01F, moments, job).values(), unit.coefficients.begin());
    return unit;
  }

  float error(const Gmdh::Unit& unit) const {
    Matrix misses = through_units({&unit, 1}, signals);
    kernels::add_scaled(targets.values(), -1, misses.values());
    return kernels::dot(weighted(misses).values(), misses.values());
  }

  /// The inputs that go most with the target: there are too many to try every pair.
  std::vector<int> telling_inputs() const {
    Matrix centred = targets;
    kernels::scale_in_place(centred.values(), 1, -mean(targets.values()));
    std::vector<float> strengths(signals.rows());
    for (int i = 0; i < signals.rows(); ++i) {
      strengths[i] = std::abs(kernels::dot(signals.row(i), centred.values()));
    }
    return top_indices(strengths, kGmdhFirstInputs);
  }

  Matrix signals;
  Matrix targets;
  std::vector<float> weights;
};

/// The best units over pairs of `inputs`, the very best first.
Gmdh::Layer grow_layer(const GmdhSample& fitting, const GmdhSample& judging,
                       std::span<const int> inputs, Job& job) {
  Gmdh::Layer tried;
  std::vector<float> merits;
  for (int i = 0; i < length(inputs); ++i) {
    for (int j = i; j < length(inputs); ++j) {
      tried.push_back(fitting.fit(inputs[i], inputs[j], job));
      merits.push_back(-judging.error(tried.back()));
    }
  }
  Gmdh::Layer survivors;
  for (const int u : top_indices(merits, kGmdhSurvivors)) survivors.push_back(tried[u]);
  return survivors;
}

}  // namespace

Gmdh::Gmdh(const LabelledRows& examples, Random random, Job& job) {
  const Partition parts = set_aside(examples.labels, 0.4, random);
  const bool can_judge = std::ranges::any_of(
      parts.set_aside, [&](int r) { return examples.labels[r] != LabelledRows::kNone; });
  GmdhSample fitting(can_judge ? examples.subset(parts.kept) : examples);
  GmdhSample judging(can_judge ? examples.subset(parts.set_aside) : examples);

  std::vector<int> inputs = fitting.telling_inputs();
  float least_error = std::numeric_limits<float>::infinity();
  while (length(layers_) < (can_judge ? kGmdhLayers : 1)) {
    Layer layer = grow_layer(fitting, judging, inputs, job);
    const float error = judging.error(layer.front());
    if (error >= 0.99F * least_error) break;
    least_error = error;
    fitting.signals = through_units(layer, fitting.signals);
    judging.signals = through_units(layer, judging.signals);
    inputs = indices(length(layer));
    layers_.push_back(std::move(layer));
  }
}

Gmdh::Gmdh(const Record& record, int inputs) {
  for (const Record& saved : record.children("layers")) {
    const Matrix& coefficients = saved.matrix("coefficients", Record::kAny, kGmdhTerms);
    const int units = coefficients.rows();
    const std::vector<int> sources = saved.integers("sources", 2 * units, 0, inputs - 1);
    Layer& layer = layers_.emplace_back(units);
    for (int u = 0; u < units; ++u) {
      layer[u] = {sources[2 * u], sources[2 * u + 1]};
      std::ranges::copy(coefficients.row(u), layer[u].coefficients.begin());
    }
    inputs = units;
  }
  check_loaded(!layers_.empty(), "a GMDH layer");
}

Record Gmdh::save() const {
  std::vector<Record> layers;
  for (const Layer& layer : layers_) {
    Matrix coefficients(length(layer), kGmdhTerms);
    std::vector<int> sources;
    for (int u = 0; u < length(layer); ++u) {
      std::ranges::copy(layer[u].coefficients, coefficients.row(u).begin());
      sources.insert(sources.end(), {layer[u].left, layer[u].right});
    }
    layers.push_back(Record().set("sources", sources).set("coefficients", std::move(coefficients)));
  }
  return Record("gmdh").set("layers", std::move(layers));
}

Matrix Gmdh::outputs(MatrixView inputs) const {
  Matrix signals = transpose(inputs);
  for (const Layer& layer : layers_) signals = through_units(layer, signals);
  return transpose(signals.view().row_range(0, 1));
}

}  // namespace hymm
