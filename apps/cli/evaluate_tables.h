#pragma once

#include "cli/output.h"
#include "hymm/evaluate.h"

namespace hymm::cli {

/// `overview` is what suits the format: several tables for people, the scores as CSV, all as JSON.
enum class Listing { overview, scores, classes, groups, confusions, answers };

void print_evaluation(const Evaluation& evaluation, Listing listing, Format format);

}  // namespace hymm::cli
