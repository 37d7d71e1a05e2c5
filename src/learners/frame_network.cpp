#include "learners/frame_network.h"

#include "core/half.h"
#include "core/numeric.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

FrameNetwork::Layer random_layer(kernels::Taps taps, int inputs, int outputs, float gain,
                                 Random& random) {
  FrameNetwork::Layer layer{taps, Matrix(taps.taps * inputs + 1, outputs)};
  const float bound = gain * std::sqrt(3.0F / (taps.taps * inputs));
  for (float& weight : layer.weights.values().first(layer.weights.size() - outputs)) {
    weight = random.uniform(-bound, bound);
  }
  return layer;
}

/// Rows padded to whole vectors, so that each tap is stored aligned.
Matrix room_for_columns(int rows, const FrameNetwork::Layer& layer) {
  return Matrix::uninitialized(rows, kernels::padded(layer.weights.rows()));
}

MatrixView in_use(const Matrix& columns, const FrameNetwork::Layer& layer) {
  return columns.view().col_range(0, layer.weights.rows());
}

MutableMatrixView rows_of_sequence(Matrix& all, const std::vector<int>& starts, int sequence) {
  return all.view().row_range(starts[sequence], starts[sequence + 1] - starts[sequence]);
}

}  // namespace

FrameNetwork::FrameNetwork(const NetworkShape& shape, int inputs, int outputs, Random& random)
    : outputs_(outputs) {
  constexpr float kResidualGain = 0.5F;
  layers_.push_back(random_layer(shape.first, inputs, shape.width, 1, random));
  for (const int dilation : shape.dilations) {
    layers_.push_back(random_layer({.taps = 3, .dilation = dilation}, shape.width, shape.width,
                                   kResidualGain, random));
  }
  layers_.push_back(random_layer({}, shape.width, kernels::padded(outputs), 0, random));
}

FrameNetwork::FrameNetwork(const Record& record, int inputs, int outputs) : outputs_(outputs) {
  const std::vector<Record>& saved = record.children("layers");
  const int width = record.integer("width", 1, 1024);
  check_loaded(saved.size() >= 2, "a hidden layer and an output layer");
  for (const Record& layer : saved) {
    const bool first = layers_.empty();
    const bool last = layers_.size() + 1 == saved.size();
    const kernels::Taps taps{.taps = layer.integer("taps", 1, 64),
                             .dilation = layer.integer("dilation", 1, 1024),
                             .stride = layer.integer("stride", 1, first ? 64 : 1)};
    layers_.push_back({taps, layer.matrix("weights", taps.taps * (first ? inputs : width) + 1,
                                          last ? kernels::padded(outputs) : width)});
  }
}

Record FrameNetwork::save() const {
  std::vector<Record> saved(layers_.size());
  for (int l = 0; l < length(layers_); ++l) {
    Matrix weights = layers_[l].weights;
    round_to_half(weights.values());
    saved[l]
        .set("taps", layers_[l].taps.taps)
        .set("dilation", layers_[l].taps.dilation)
        .set("stride", layers_[l].taps.stride)
        .set("weights", std::move(weights));
  }
  Record record;
  record.set("width", layers_.front().weights.cols()).set("layers", std::move(saved));
  return record;
}

FrameNetwork::Trace FrameNetwork::forward(std::span<const Matrix> sequences,
                                          std::span<const float> dropout) const {
  Trace trace{.starts = {0}};
  for (const Matrix& sequence : sequences) {
    trace.starts.push_back(trace.starts.back() + layers_.front().taps.outputs(sequence.rows()));
  }
  const int rows = trace.starts.back();
  Matrix hidden(rows, layers_.front().weights.cols());
  for (const Layer& layer : layers_) {
    const bool last = &layer == &layers_.back();
    if (last && !dropout.empty()) kernels::multiply_in_place(hidden.values(), dropout);
    Matrix& columns = trace.columns.emplace_back(room_for_columns(rows, layer));
    for (int s = 0; s < length(sequences); ++s) {
      const MatrixView input = &layer == &layers_.front()
                                   ? sequences[s].view()
                                   : MatrixView(rows_of_sequence(hidden, trace.starts, s));
      kernels::gather_taps(input, layer.taps, rows_of_sequence(columns, trace.starts, s));
    }
    Matrix output = kernels::product(in_use(columns, layer), layer.weights);
    if (last) {
      trace.logits = std::move(output);
    } else {
      kernels::rectify_and_add(output.values(), hidden.values());
      trace.rectified.push_back(std::move(output));
    }
  }
  return trace;
}

std::vector<Matrix> FrameNetwork::backward(Trace trace, std::span<const float> dropout) const {
  std::vector<Matrix> gradients(layers_.size());
  Matrix hidden(trace.logits.rows(), layers_.front().weights.cols());  // its gradient
  for (int l = length(layers_) - 1; l >= 0; --l) {
    const Layer& layer = layers_[l];
    const bool last = l + 1 == length(layers_);
    Matrix& output = last ? trace.logits : trace.rectified[l];
    if (!last) kernels::pass_where_active(hidden.values(), output.values());
    Matrix& columns = trace.columns[l];
    gradients[l] = kernels::product(kernels::transposed(in_use(columns, layer)), output);
    if (l == 0) break;

    const int inputs = layer.weights.rows() - 1;
    kernels::multiply(output, kernels::transposed(layer.weights.view().row_range(0, inputs)),
                      columns.view().col_range(0, inputs));
    for (int s = 0; s + 1 < length(trace.starts); ++s) {
      kernels::scatter_taps(rows_of_sequence(columns, trace.starts, s), layer.taps,
                            rows_of_sequence(hidden, trace.starts, s));
    }
    if (last && !dropout.empty()) kernels::multiply_in_place(hidden.values(), dropout);
  }
  return gradients;
}

}  // namespace hymm
