#include "kernels/k_means.h"

#include <array>
#include <limits>

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"
#include "kernels/nearest.h"

namespace hymm::kernels {
namespace {

constexpr int kMostLloydSteps = 25;
constexpr double kLeastLloydGain = 0.002;  // of the distortion

struct Cells {
  Matrix centres;
  Assignment assignment;
};

/// The mean of each cell that has points.
Matrix cell_means(MatrixView points, std::span<const int> nearest, int cells) {
  Matrix sums(cells, points.cols);
  std::vector<int> sizes(cells);
  for (int r = 0; r < points.rows; ++r) {
    add_scaled(points.row(r), 1, sums.row(nearest[r]));
    ++sizes[nearest[r]];
  }
  std::vector<int> used;
  for (int k = 0; k < cells; ++k) {
    if (sizes[k] == 0) continue;
    scale_in_place(sums.row(k), 1.0F / sizes[k]);
    used.push_back(k);
  }
  return select_rows(sums, used);
}

Cells lloyd(MatrixView points, Matrix centres) {
  double before = std::numeric_limits<double>::infinity();
  for (int step = 0;; ++step) {
    Assignment assignment = Centres(centres).assign(points);
    const double distortion = mean(assignment.distances);
    if (step == kMostLloydSteps || distortion >= before * (1 - kLeastLloydGain)) {
      return {std::move(centres), std::move(assignment)};
    }
    before = distortion;
    centres = cell_means(points, assignment.nearest, centres.rows());
  }
}

/// An index drawn in proportion to its weight.
int draw_weighted(std::span<const float> weights, Random& random) {
  double rest = random.uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  for (int i = 0; i < length(weights); ++i) {
    rest -= weights[i];
    if (rest < 0) return i;
  }
  return 0;
}

/// Adds up to `wanted` centres, by splitting the cells of most distortion. The two halves part
/// toward the cell's farthest point, which unlike a fixed direction always divides the cell.
Matrix split_cells(MatrixView points, const Cells& cells, int wanted) {
  const int count = cells.centres.rows();
  const auto& distances = cells.assignment.distances;
  std::vector<float> distortions(count);
  std::vector<int> farthest(count, -1);
  for (int r = 0; r < points.rows; ++r) {
    const int k = cells.assignment.nearest[r];
    distortions[k] += distances[r];
    if (farthest[k] < 0 || distances[r] > distances[farthest[k]]) farthest[k] = r;
  }
  std::vector<int> chosen = top_indices(distortions, wanted);
  std::erase_if(chosen, [&](int k) { return distortions[k] == 0; });

  constexpr float kNudge = 0.02F;
  Matrix kept = cells.centres;
  Matrix added = select_rows(kept, chosen);
  for (int i = 0; i < length(chosen); ++i) {
    for (int c = 0; c < points.cols; ++c) {
      const float nudge = kNudge * (points(farthest[chosen[i]], c) - added(i, c));
      kept(chosen[i], c) -= nudge;
      added(i, c) += nudge;
    }
  }
  return stack_rows(std::array{std::move(kept), std::move(added)});
}

}  // namespace

Centres::Centres(MatrixView centres)
    : count_(centres.rows),
      columns_(centres.cols, padded(count_)),
      norms_(padded(count_), std::numeric_limits<float>::max()) {
  copy(transpose(centres), columns_.view().col_range(0, count_));
  for (int k = 0; k < count_; ++k) norms_[k] = dot(centres.row(k), centres.row(k));
}

Matrix Centres::rows() const { return transpose(columns_.view().col_range(0, count_)); }

Assignment Centres::assign(MatrixView points) const {
  Assignment result{std::vector<int>(points.rows), std::vector<float>(points.rows)};
  nearest_centres(points, columns_, norms_, result.nearest, result.distances);
  return result;
}

Matrix k_means(MatrixView points, int count, Random& random) {
  std::vector<int> seeds = {random.below(points.rows)};
  std::vector<float> gaps(points.rows, std::numeric_limits<float>::max());
  while (length(seeds) < std::min(count, points.rows)) {
    const Assignment newest = Centres(points.row_range(seeds.back(), 1)).assign(points);
    for (int r = 0; r < points.rows; ++r) gaps[r] = std::min(gaps[r], newest.distances[r]);
    seeds.push_back(draw_weighted(gaps, random));
  }
  return lloyd(points, select_rows(points, seeds)).centres;  // which drops repeated seeds
}

Matrix lbg(MatrixView points, int count) {
  Cells cells = lloyd(points, Matrix(1, points.cols));
  for (int before = 0; cells.centres.rows() > before && cells.centres.rows() < count;) {
    before = cells.centres.rows();
    cells = lloyd(points, split_cells(points, cells, count - before));
  }
  return std::move(cells.centres);
}

}  // namespace hymm::kernels
