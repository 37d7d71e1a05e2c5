#pragma once

#include <vector>

#include "core/record.h"
#include "frontend/pattern.h"

namespace hymm {

/// Other ways to hear a word that is in doubt: with its background turned down, once slower and
/// once faster. Each errs differently from the first, so their pooled answer errs less.
class SecondLooks {
 public:
  SecondLooks() = default;
  explicit SecondLooks(const Record& record);
  Record save() const;

  /// `click` is as in EndpointSettings.
  std::vector<Pattern> at(const Pattern& word, int click) const;

 private:
  Matrix without_background(MatrixView powers) const;

  double quiet_share_ = 0.25;  ///< of the frames, which show the background
  double subtraction_ = 1.2;   ///< times the background's power
  double least_gain_ = 0.1;
  double pace_ = 1.16;
};

}  // namespace hymm
