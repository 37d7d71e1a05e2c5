#pragma once

#include <span>

#include "frontend/pattern.h"

namespace hymm {

/// The frames that HMMs model when a method has no view of its own.
ViewPointer series_sequence_view(std::span<const Pattern> training, bool pen);

/// The fewest of 32, 64, 128 and 256 steps that keep most of these series' movement.
int steps_to_resolve(std::span<const Pattern> training);

/// Loads any view whose type begins with "series-".
ViewPointer load_series_view(const Record& record);

}  // namespace hymm
