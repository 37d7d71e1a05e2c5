#pragma once

#include <span>

#include "core/record.h"
#include "frontend/pattern.h"

namespace hymm {

/// Lets a model hear a recording whose sample rate is lower than its own. The missing bands of each
/// frame are taken from the typical training frames that its other bands resemble.
class BandExtension {
 public:
  explicit BandExtension(std::span<const Pattern> training);
  BandExtension(const Record& record, int bands);
  Record save() const;

  /// Replaces all but the first `known` bands of powers whose peak level is about 1.
  void fill(Matrix& powers, int known) const;

 private:
  float floor_ = 1e-5F;
  float softness_ = 1;  // the squared distance per band at which a typical frame counts 1 / e
  Matrix typical_;      // log powers
};

}  // namespace hymm
