#pragma once

#include <span>

#include "frontend/pattern.h"

namespace hymm {

/// The same movement at another pace, cut a little sooner or later, from a sensor that sits
/// otherwise and has other gains and offsets.
AugmenterPointer make_series_augmenter(std::span<const Pattern> training);

/// The same stroke with another slant, proportions and bend. Its variants give no source rows.
AugmenterPointer make_pen_augmenter();

}  // namespace hymm
