#pragma once

#include <span>
#include <vector>

#include "core/record.h"
#include "frontend/pattern.h"

namespace hymm {

/// Lets a model hear a recording that lacks parts of the spectrum which its examples had: the top,
/// at a lower sample rate, or the holes that a starved codec leaves. What a frame lacks is taken
/// from the typical training frames that the rest of it resembles (Raj, Seltzer and Stern, 2004).
class Infill {
 public:
  /// It leaves each of these examples as it is.
  explicit Infill(std::span<const Pattern> training);
  Infill(const Record& record, int bands);
  Record save() const;

  /// Mends band powers whose peak level is about 1, and of which only the first `recorded` bands
  /// lie under half the sample rate. False if nothing was missing.
  bool restore(Matrix& powers, int recorded) const;

 private:
  float share_of_holes(MatrixView powers) const;
  /// `known` is 1 where a power counts, and 0 where it is missing.
  void mark_holes(MatrixView powers, Matrix& known) const;
  Matrix guess(MatrixView powers, const Matrix& known) const;

  float floor_ = 1e-5F;
  float softness_ = 1;  // the squared distance per band at which a typical frame counts 1 / e
  Matrix typical_;      // log powers
  std::vector<float> lowest_shares_;  // of a frame's power, that each band has in training
  float most_holes_ = 0;  // the share of holes up to which a recording is taken as it is
};

}  // namespace hymm
