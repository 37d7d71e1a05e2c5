// Smooth curves that stand in for gestures and pen strokes.
#pragma once

#include <vector>

#include "core/random.h"
#include "hymm/data.h"

namespace hymm::testing {

/// One take of the movement numbered `kind`. Its pace and shape vary a little from take to take.
Series movement_of(int kind, Random& random, int rows = 50, int channels = 3);

/// `takes` examples of each of the first `kinds`, labelled with their numbers.
std::vector<Example> movement_examples(int kinds, int takes, int rows = 50, int channels = 3);

/// An example that holds `series`.
Example series_example(Series series, int label);

}  // namespace hymm::testing
