#pragma once

#include <span>
#include <vector>

#include "core/random.h"
#include "core/record.h"
#include "kernels/network.h"

namespace hymm {

struct NetworkShape {
  int width = 64;
  kernels::Taps first = {.taps = 5, .stride = 2};
  std::vector<int> dilations = {1, 2, 4, 8};  ///< of the residual layers, which have three taps
};

/// A convolutional network over time, with a row of logits for each `stride` frames: one strided
/// layer, dilated residual layers, and a linear output.
class FrameNetwork {
 public:
  struct Layer {
    kernels::Taps taps;
    Matrix weights;  ///< a row per tap and input, and last the biases
  };

  /// What a forward pass over some sequences leaves for the backward pass.
  struct Trace {
    std::vector<int> starts;        ///< each sequence's first row of output, and then the total
    std::vector<Matrix> columns;    ///< each layer's gathered input
    std::vector<Matrix> rectified;  ///< each hidden layer's output
    Matrix logits;                  ///< padded to whole vectors
  };

  FrameNetwork(const NetworkShape& shape, int inputs, int outputs, Random& random);
  FrameNetwork(const Record& record, int inputs, int outputs);
  Record save() const;

  int outputs() const { return outputs_; }
  int stride() const { return layers_.front().taps.stride; }
  std::span<Layer> layers() { return layers_; }
  std::span<const Layer> layers() const { return layers_; }

  /// `dropout`, unless empty, multiplies the last hidden layer and is at least as long as it.
  Trace forward(std::span<const Matrix> sequences, std::span<const float> dropout = {}) const;
  /// From the gradient of a loss, put in place of `trace.logits`, to that of each layer's weights.
  std::vector<Matrix> backward(Trace trace, std::span<const float> dropout = {}) const;

 private:
  std::vector<Layer> layers_;
  int outputs_;
};

}  // namespace hymm
