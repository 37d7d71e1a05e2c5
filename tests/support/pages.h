#pragma once

#include <vector>

#include "core/random.h"
#include "hymm/signal.h"

namespace hymm::testing {

/// x, y, x, y, ... in a unit square. One point is a dot.
using Stroke = std::vector<float>;

struct Page {
  int width = 64;
  int height = 64;
  float left = 12;  ///< where the unit square lies, in pixels
  float top = 12;
  float size = 40;
  float pen = 4;
};

/// Black on white, with soft edges.
Image draw_strokes(const std::vector<Stroke>& strokes, const Page& page = {});

/// The same on grey, grainy paper with specks, partly in shadow.
Image photographed(Image page, Random random);

/// A random line through `points` points: a made-up character, or with many, a signature.
Stroke scribble(int points, Random random);
/// Another attempt at the same line.
Stroke shaken(Stroke stroke, float amount, Random& random);

}  // namespace hymm::testing
