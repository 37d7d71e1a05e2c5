#pragma once

#include <vector>

#include "core/record.h"
#include "hymm/matrix.h"
#include "kernels/packed.h"

namespace hymm {

/// Kernels of inputs that are centred, and measured in widths.
enum class Kernel {
  gaussian,     ///< exp(-|x - y|^2)
  exponential,  ///< exp(-|x - y|)
  linear,       ///< x . y
  polynomial,   ///< (1 + x . y)^degree
};

struct KernelOptions {
  Kernel type = Kernel::gaussian;
  /// As a multiple of the root mean square distance between examples.
  float width = 1;
  int degree = 2;
};

/// Expands inputs into their kernel values against a fixed set of examples.
class KernelBasis {
 public:
  /// `rounded` moves the points to half precision, which halves the model and speeds prediction.
  KernelBasis(Matrix examples, const KernelOptions& options, bool rounded = false);
  explicit KernelBasis(const Record& record);
  Record save() const;

  int inputs() const { return static_cast<int>(centre_.size()); }
  int size() const { return points_.empty() ? inputs() : static_cast<int>(squared_norms_.size()); }
  /// A row of `size()` values for each row of inputs.
  void expand(MatrixView inputs, MutableMatrixView expanded) const;

  /// The examples in the kernel's units, one per column.
  Matrix points() const { return points_.unpacked(); }
  /// Drops the points of a linear kernel, whose primal form only centres and scales.
  void make_primal();

 private:
  void set_points(MatrixView points);

  Kernel type_ = Kernel::gaussian;
  int degree_ = 1;
  std::vector<float> centre_;
  std::vector<float> scales_;
  kernels::PackedMatrix points_;  // the primal form has none
  std::vector<float> squared_norms_;
};

}  // namespace hymm
