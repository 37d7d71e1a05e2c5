#pragma once

#include <optional>
#include <string_view>

namespace hymm::io {

/// Seconds, from a date, a time of day or both; ISO 8601 and the usual local orders are read.
std::optional<double> parse_clock(std::string_view cell);

}  // namespace hymm::io
