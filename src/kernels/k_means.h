// Clustering by Euclidean distance, for codebooks and for the centres of basis functions.
#pragma once

#include <vector>

#include "core/random.h"
#include "hymm/matrix.h"

namespace hymm::kernels {

struct Assignment {
  std::vector<int> nearest;      ///< per point
  std::vector<float> distances;  ///< squared
};

/// Centres, laid out for the search of the nearest.
class Centres {
 public:
  /// A row per centre.
  explicit Centres(MatrixView centres);

  int count() const { return count_; }
  Matrix rows() const;
  Assignment assign(MatrixView points) const;

 private:
  int count_;
  Matrix columns_;
  std::vector<float> norms_;
};

// Both give a row per centre: `count` of them, or fewer if there are fewer distinct points.

/// Lloyd's iteration from k-means++ seeds (Arthur and Vassilvitskii).
Matrix k_means(MatrixView points, int count, Random& random);
/// Linde, Buzo and Gray: from one centre, split and refine until there are enough.
Matrix lbg(MatrixView points, int count);

}  // namespace hymm::kernels
