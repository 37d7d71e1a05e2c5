#pragma once

#include <vector>

#include "frontend/ink/paper.h"
#include "hymm/signal.h"

namespace hymm {

/// Pixels first ... end - 1 of row y.
struct InkRun {
  int y = 0;
  int first = 0;
  int end = 0;
};

/// The writing on a page, without paper or specks, perhaps at a lower resolution. A blank page has
/// no runs.
struct Ink {
  std::vector<InkRun> runs;     ///< in reading order
  std::vector<float> coverage;  ///< of each pixel of each run, up to 1
  Box box;
  int pieces = 0;
  float outline = 0;  ///< the length of all edges, twice that of the strokes
};

Ink find_ink(const Image& image);

}  // namespace hymm
