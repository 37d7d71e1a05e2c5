#pragma once

#include <functional>
#include <optional>
#include <string>

#include "hymm/recognizer.h"

namespace hymm {

/// Gives the next example, or nothing after the last.
using ExampleSource = std::function<std::optional<Example>()>;

/// What became of one example: a value, or else a message that names the file.
template <class Value>
struct Outcome {
  Example example;
  std::optional<Value> value;
  std::string error;
};

/// Reads and recognizes examples on several threads, in constant memory. `next` and `deliver` run
/// on the caller's thread, and outcomes arrive in the order of the examples.
void recognize_all(const Recognizer& recognizer, const ExampleSource& next,
                   const std::function<void(const Outcome<Answer>&)>& deliver,
                   const RunOptions& run = {});

/// The same for verification: each example's label is its claim.
void verify_all(const Recognizer& recognizer, const ExampleSource& next,
                const std::function<void(const Outcome<Verdict>&)>& deliver,
                std::optional<double> threshold = {}, const RunOptions& run = {});

}  // namespace hymm
