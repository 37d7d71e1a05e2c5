#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/fail.h"
#include "core/record.h"
#include "frontend/pattern.h"
#include "hymm/options.h"
#include "hymm/signal.h"

namespace hymm {

/// Turns one kind of signal into patterns.
class FrontEnd {
 public:
  virtual ~FrontEnd() = default;

  virtual InputKind kind() const = 0;
  /// Throws Error for a signal of another kind or shape; the caller adds the file's name.
  virtual Pattern extract(const Signal& signal) const = 0;
  /// Any pattern of the right shape. Loading a model tries its members on it.
  virtual Pattern placeholder() const = 0;
  /// The frames that an HMM models when the method has no view of its own, fitted to `training`.
  virtual ViewPointer sequence_view(std::span<const Pattern> training,
                                    const TrainOptions& options) const = 0;
  virtual Record save() const = 0;

  /// Variants of a pattern that deserve a say too when its class is in doubt.
  virtual std::vector<Pattern> second_looks(const Pattern& /*pattern*/) const { return {}; }
  /// Whether this training signal would have led to another front end, had the sample held it.
  virtual bool outgrown_by(const Signal& /*signal*/) const { return false; }
  /// A front end that extracts the same from these examples, and has learnt from them how to
  /// treat others; or null.
  virtual std::shared_ptr<const FrontEnd> refined(std::span<const Pattern> /*training*/) const {
    return nullptr;
  }
};

using FrontEndPointer = std::shared_ptr<const FrontEnd>;
using SignalSample = std::span<const std::shared_ptr<const Signal>>;

/// Suits a front end to a sample of the training signals, all of one alternative of Signal.
FrontEndPointer make_front_end(SignalSample sample, const TrainOptions& options);
FrontEndPointer load_front_end(const Record& record);

/// "sound", "a picture" or "a series", for messages.
std::string_view describe_kind(const Signal& signal);

/// The signal as the alternative that a front end reads. Throws Error if it is another.
template <class Kind>
const Kind& signal_as(const Signal& signal) {
  if (const Kind* own = std::get_if<Kind>(&signal)) return *own;
  fail("it holds {}, but the model needs {}", describe_kind(signal), describe_kind(Kind()));
}

}  // namespace hymm
