#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/job.h"
#include "frontend/front_end.h"
#include "hymm/data.h"
#include "recognizer/training_set.h"

namespace hymm {

/// Examples made ready for learning.
struct Intake {
  FrontEndPointer front_end;
  std::vector<std::string> classes;
  bool has_unknown_class = false;
  TrainingSet set;  ///< with nothing held out yet
  std::vector<std::string> warnings;
};

/// Reads every example through a front end that suits them all. The result depends on what the
/// examples hold, not on their order or names. Throws Error with a line for each bad file.
Intake take_in(std::span<const Example> examples, const TrainOptions& options, Job& job);

}  // namespace hymm
