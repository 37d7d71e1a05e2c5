// The one pass that reads every example, and what can be said of the data without a model.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/job.h"
#include "evaluation/splits.h"
#include "hymm/evaluate.h"

namespace hymm::evaluation {

/// The samples, pixels or values.
std::span<const std::byte> bytes_of(const Signal& signal);
bool looks_silent(const Signal& signal);
bool looks_clipped(const Signal& signal);

/// Sees each example while it is in memory, on any thread. An Error counts against that file.
using Visitor = std::function<void(const Item&, const std::shared_ptr<const Signal>&)>;

/// Reads the evaluation's examples, whose `labels` must be set, and adds to its findings. Returns
/// those that could be read. Throws Error with a line for each other, unless `skip_bad_files`.
std::vector<Item> survey(Evaluation& evaluation, bool skip_bad_files, Job& job,
                         const Visitor& visit);

/// The index of a label in Evaluation::labels.
int find_label(const Evaluation& evaluation, std::string_view label);

/// Adds a warning for each kind of finding that bears on the scores.
void warn_of_findings(Evaluation& evaluation);

}  // namespace hymm::evaluation
