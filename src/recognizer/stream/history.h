#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hymm/matrix.h"

namespace hymm {

/// The number of a row since its stream began. At 100 a second, an int would last eight months.
using Moment = std::int64_t;

struct Period {
  Moment begin = 0;
  Moment end = 0;

  int size() const { return static_cast<int>(end - begin); }
};

/// The latest rows of a stream, in one piece.
class History {
 public:
  History(int width, int rows_kept) : width_(width), rows_kept_(rows_kept) {}

  /// `values` holds whole rows.
  void append(std::span<const float> values);

  Moment oldest() const { return now_ > rows_kept_ ? now_ - rows_kept_ : 0; }
  Moment now() const { return now_; }
  /// Valid until the next `append`.
  std::span<const float> values(Period period) const;
  MatrixView rows(Period period) const {
    return {values(period).data(), period.size(), width_, width_};
  }

 private:
  int width_;
  int rows_kept_;
  Moment now_ = 0;
  std::vector<float> values_;
};

}  // namespace hymm
