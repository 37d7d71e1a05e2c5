#include "learners/kernel_basis.h"

#include "core/half.h"
#include "core/numeric.h"
#include "kernels/elementwise.h"

namespace hymm {
namespace {

constexpr int kHighestDegree = 16;

}  // namespace

KernelBasis::KernelBasis(Matrix examples, const KernelOptions& options, bool rounded)
    : type_(options.type), degree_(std::clamp(options.degree, 1, kHighestDegree)) {
  ColumnMoments moments;
  moments.add(examples);
  centre_ = moments.means();
  const double spread = std::sqrt(2 * examples.cols() * mean(moments.variances()));
  scales_.assign(examples.cols(), 1 / (options.width * (spread > 1e-18 ? spread : 1)));
  kernels::standardize_rows(examples, centre_, scales_);
  if (rounded) round_to_half(examples.values());
  examples = transpose(examples);
  set_points(examples);
}

KernelBasis::KernelBasis(const Record& record)
    : type_(static_cast<Kernel>(record.integer("kernel", 0, static_cast<int>(Kernel::polynomial)))),
      degree_(record.integer("degree", 1, kHighestDegree)),
      centre_(record.floats("centre")),
      scales_(centre_.size(), record.number("scale")) {
  if (type_ != Kernel::linear || record.has("points"))
    set_points(record.matrix("points", inputs()));
}

Record KernelBasis::save() const {
  Record record("kernel-basis");
  record.set("kernel", static_cast<int>(type_)).set("degree", degree_);
  record.set("centre", centre_).set("scale", scales_[0]);
  if (!points_.empty()) record.set("points", points());
  return record;
}

void KernelBasis::set_points(MatrixView points) {
  points_ = kernels::PackedMatrix(points);
  squared_norms_.assign(points.cols, 0);
  for (int r = 0; r < points.rows; ++r) {
    for (int c = 0; c < points.cols; ++c) squared_norms_[c] += square(points(r, c));
  }
}

void KernelBasis::make_primal() {
  assert(type_ == Kernel::linear);
  points_ = {};
  squared_norms_.clear();
}

void KernelBasis::expand(MatrixView inputs, MutableMatrixView expanded) const {
  if (points_.empty()) {
    copy(inputs, expanded);
    return kernels::standardize_rows(expanded, centre_, scales_);
  }
  Matrix scaled(inputs);
  kernels::standardize_rows(scaled, centre_, scales_);
  points_.multiply(scaled, expanded);
  if (type_ == Kernel::linear) return;
  for (int r = 0; r < expanded.rows; ++r) {
    const std::span<float> row = expanded.row(r);
    if (type_ == Kernel::polynomial) {
      kernels::scale_in_place(row, 1, 1);
      const std::vector<float> base(row.begin(), row.end());
      for (int power = 1; power < degree_; ++power) {
        std::transform(row.begin(), row.end(), base.begin(), row.begin(), std::multiplies());
      }
      continue;
    }
    kernels::scale_in_place(row, -2, kernels::dot(scaled.row(r), scaled.row(r)));
    kernels::add_scaled(squared_norms_, 1, row);
    if (type_ == Kernel::exponential) kernels::sqrt_in_place(row);
    kernels::exp_in_place(row, -1);
  }
}

}  // namespace hymm
