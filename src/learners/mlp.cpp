#include "learners/mlp.h"

#include <limits>

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"
#include "kernels/perceptron.h"

namespace hymm {
namespace {

constexpr int kEpochsPerCheck = 5;
constexpr int kChecksOfPatience = 6;
constexpr float kMasteredLoss = 0.01F;
// The precisions of Gaussian priors on the weights.
constexpr float kHiddenDecay = 1;
constexpr float kOutputDecay = 0.01F;

MatrixView without_biases(const Matrix& layer) {
  return layer.view().row_range(0, layer.rows() - 1);
}

Matrix through_layer(MatrixView inputs, const Matrix& layer) {
  Matrix result = select_rows(layer, std::vector<int>(inputs.rows, layer.rows() - 1));
  kernels::multiply_add(inputs, without_biases(layer), result);
  kernels::sigmoid_in_place(result.values());
  return result;
}

Matrix through_layers(MatrixView inputs, const MlpWeights& weights) {
  return through_layer(through_layer(inputs, weights[0]), weights[1]);
}

Matrix layer_gradient(MatrixView inputs, const Matrix& errors) {
  Matrix result = Matrix::uninitialized(inputs.cols + 1, errors.cols());
  kernels::multiply(kernels::transposed(inputs), errors, result.view().row_range(0, inputs.cols));
  kernels::multiply(Matrix(1, errors.rows(), 1), errors, result.view().row_range(inputs.cols, 1));
  return result;
}

/// Runs of rows that depend on the number of rows alone, so sums do not vary with the threads.
struct RowBlocks {
  explicit RowBlocks(int row_count) : rows(row_count), count(std::clamp(rows / 256, 1, 8)) {}
  int first(int block) const { return block * rows / count; }
  int size(int block) const { return first(block + 1) - first(block); }

  int rows;
  int count;
};

/// Each example's cross-entropy, unweighted.
std::vector<float> example_losses(const MlpWeights& weights, const LabelledRows& examples,
                                  Job& job) {
  std::vector<float> losses(examples.size());
  const RowBlocks blocks(examples.size());
  job.for_each(blocks.count, [&](int block) {
    const int first = blocks.first(block);
    Matrix right =
        through_layers(examples.inputs.view().row_range(first, blocks.size(block)), weights);
    for (int r = 0; r < right.rows(); ++r) {  // the probability given to each target
      const int label = examples.labels[first + r];
      kernels::scale_in_place(right.row(r), -1, 1);
      if (label != LabelledRows::kNone) right(r, label) = 1 - right(r, label);
    }
    kernels::log_in_place(right.values(), 1e-7F);
    for (int r = 0; r < right.rows(); ++r) losses[first + r] = -kernels::sum(right.row(r));
  });
  return losses;
}

std::vector<int> not_mastered(const std::vector<float>& losses) {
  std::vector<int> rows = indices(length(losses));
  std::erase_if(rows, [&](int r) { return losses[r] < kMasteredLoss; });
  return rows;
}

Matrix random_layer(int inputs, int outputs, Random& random) {
  Matrix layer(inputs + 1, outputs);
  const float limit = 1 / std::sqrt(static_cast<float>(inputs));
  for (float& weight : layer.values()) weight = random.uniform(-limit, limit);
  return layer;
}

/// Rprop's memory for one layer. Steps are in units that suit the number of inputs.
class RpropLayer {
 public:
  explicit RpropLayer(const Matrix& layer)
      : unit_(1 / std::sqrt(static_cast<float>(layer.rows()))),
        steps_(layer.rows(), layer.cols(), kFirstStep * unit_),
        last_signs_(layer.rows(), layer.cols()) {}

  void step(Matrix gradient, float decay, Matrix& layer) {
    const std::size_t decayed = layer.size() - layer.cols();  // all but the biases
    kernels::add_scaled(layer.values().first(decayed), decay, gradient.values().first(decayed));
    kernels::rprop_step(gradient.values(), {steps_.values(), last_signs_.values()}, unit_,
                        layer.values());
  }

 private:
  static constexpr float kFirstStep = 0.05F;

  float unit_;
  Matrix steps_;
  Matrix last_signs_;
};

}  // namespace

double mlp_loss(const MlpWeights& weights, const LabelledRows& examples, Job& job) {
  return kernels::dot(example_losses(weights, examples, job), examples.weights);
}

MlpWeights mlp_gradient(const MlpWeights& weights, const LabelledRows& examples, Job& job) {
  const RowBlocks blocks(examples.size());
  const Matrix backward = transpose(without_biases(weights[1]));
  std::vector<MlpWeights> parts(blocks.count);
  job.for_each(blocks.count, [&](int block) {
    const int first = blocks.first(block);
    const MatrixView inputs = examples.inputs.view().row_range(first, blocks.size(block));
    const Matrix hidden = through_layer(inputs, weights[0]);
    Matrix errors = through_layer(hidden, weights[1]);
    for (int r = 0; r < errors.rows(); ++r) {
      const int label = examples.labels[first + r];
      if (label != LabelledRows::kNone) errors(r, label) -= 1;
      kernels::scale_in_place(errors.row(r), examples.weights[first + r]);
    }
    Matrix hidden_errors = kernels::product(errors, backward);
    kernels::back_through_sigmoid(hidden.values(), hidden_errors.values());
    parts[block] = {layer_gradient(inputs, hidden_errors), layer_gradient(hidden, errors)};
  });
  for (int block = 1; block < blocks.count; ++block) {
    for (const int layer : {0, 1}) {
      kernels::add_scaled(parts[block][layer].values(), 1, parts[0][layer].values());
    }
  }
  return std::move(parts[0]);
}

Mlp::Mlp(const LabelledRows& examples, const MlpOptions& options, Random random, Job& job) {
  const Partition parts = set_aside(examples.labels, options.validation_share, random.fork(0));
  const LabelledRows training = examples.subset(parts.kept);
  const LabelledRows validation = examples.subset(parts.set_aside);

  MlpWeights weights = {random_layer(examples.inputs.cols(), options.hidden_units, random),
                        random_layer(options.hidden_units, examples.classes, random)};
  // The outputs start at the prior, so that the hidden units are not spent on learning it.
  kernels::scale_in_place(weights[1].row(options.hidden_units), 0, -std::log(examples.classes));
  std::array rprop = {RpropLayer(weights[0]), RpropLayer(weights[1])};

  LabelledRows active;  // empty: all of them
  double least_loss = std::numeric_limits<double>::infinity();
  for (int epoch = 1, idle = 0; epoch <= options.epochs && idle < kChecksOfPatience; ++epoch) {
    MlpWeights gradient = mlp_gradient(weights, active.size() > 0 ? active : training, job);
    rprop[0].step(std::move(gradient[0]), kHiddenDecay, weights[0]);
    rprop[1].step(std::move(gradient[1]), kOutputDecay, weights[1]);
    if (epoch % kEpochsPerCheck != 0 && epoch != options.epochs) continue;

    job.report("MLP", epoch, options.epochs);
    const double loss = mlp_loss(weights, validation, job);  // 0 if none could be spared
    if (loss <= least_loss || weights_[0].empty()) {
      least_loss = loss;
      weights_ = weights;
      idle = 0;
    } else {
      ++idle;
    }
    if (options.active_selection) {
      active = training.subset(not_mastered(example_losses(weights, training, job)));
    }
  }
}

Mlp::Mlp(const Record& record, int inputs, int classes) {
  weights_[0] = record.matrix("hidden", inputs + 1);
  weights_[1] = record.matrix("output", weights_[0].cols() + 1, classes);
}

Record Mlp::save() const {
  return Record("mlp").set("hidden", weights_[0]).set("output", weights_[1]);
}

Matrix Mlp::outputs(MatrixView inputs) const { return through_layers(inputs, weights_); }

}  // namespace hymm
