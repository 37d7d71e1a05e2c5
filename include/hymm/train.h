#pragma once

#include <span>
#include <string>
#include <vector>

#include "hymm/data.h"
#include "hymm/options.h"
#include "hymm/recognizer.h"
#include "hymm/run.h"

namespace hymm {

struct TrainingSummary {
  int examples = 0;  ///< that were learnt from
  /// Examples that were answered by members that had not seen them, and how many rightly.
  int held_out = 0;
  int held_out_right = 0;
  bool held_out_by_group = false;
  /// Classes that need more examples, the neediest first.
  std::vector<std::string> weak_classes;
  /// One line each: files skipped, blank examples, one file under two labels.
  std::vector<std::string> warnings;
};

struct Trained {
  Recognizer recognizer;
  TrainingSummary summary;
};

/// Learns to tell the examples' labels apart. The same examples and seed give the same model in
/// any order and on any number of threads. Throws Error, with a line per file that is at fault.
Trained train(std::span<const Example> examples, const TrainOptions& options = {},
              const RunOptions& run = {});

}  // namespace hymm
