#pragma once

#include <span>

#include "frontend/pattern.h"

namespace hymm {

/// The frames that HMMs model when a method has no view of its own.
ViewPointer series_sequence_view(std::span<const Pattern> training, bool pen);

/// Loads any view whose type begins with "series-".
ViewPointer load_series_view(const Record& record);

}  // namespace hymm
