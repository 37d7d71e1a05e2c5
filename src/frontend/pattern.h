// The three things that every kind of input provides beside its front end.
#pragma once

#include <memory>
#include <vector>

#include "core/random.h"
#include "core/record.h"
#include "hymm/matrix.h"

namespace hymm {

/// An example as its front end leaves it: the band powers of a word, a normalised picture of the
/// ink, the channels of a series. Training keeps these, varies these, and takes features from
/// these.
struct Pattern {
  Matrix values;              ///< never empty, and always finite
  std::vector<float> traits;  ///< what normalising took out of `values`, such as size
  bool blank = false;         ///< silence, steady noise, an empty page: always refused
};

/// One way to look at a pattern: a sequence with a row per step, or one row of pooled features.
/// Each member of a recognizer owns its view.
class View {
 public:
  virtual ~View() = default;
  virtual int width() const = 0;
  /// At least one row of `width()` finite values. Throws Error on a pattern of the wrong shape.
  virtual Matrix of(const Pattern& pattern) const = 0;
  virtual Record save() const = 0;
};

using ViewPointer = std::shared_ptr<const View>;

ViewPointer load_view(const Record& record);

/// Makes the example that might have been: another voice, hand, speed or background.
class Augmenter {
 public:
  struct Variant {
    Pattern pattern;
    /// For patterns in time, the row of the original that each row came from; else empty.
    std::vector<int> source_rows;
  };

  virtual ~Augmenter() = default;
  virtual Variant vary(const Pattern& pattern, Random& random) const = 0;
};

using AugmenterPointer = std::shared_ptr<const Augmenter>;

}  // namespace hymm
