// What must hold of whatever a parser accepts or refuses.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "core/numeric.h"
#include "hymm/error.h"
#include "hymm/signal.h"
#include "io/series_file.h"
#include "io/text.h"

namespace hymm::fuzz {

inline void require(bool holds) {
  if (!holds) std::abort();
}

inline std::string bytes_of(const std::uint8_t* data, std::size_t size) {
  return {data, data + size};
}

inline void check_message(std::string_view message) {
  require(io::is_utf8(message) && message.find_first_of("\r\n") == std::string_view::npos);
}

/// Any other exception is a finding.
template <class Call>
void allow_refusal(Call call) {
  try {
    call();
  } catch (const Error& error) {
    check_message(error.what());
  }
}

inline void check_entries(const std::vector<io::SeriesEntry>& entries) {
  require(!entries.empty());
  for (const io::SeriesEntry& entry : entries) {
    check_message(entry.fault);
    require(io::is_utf8(entry.label) && io::is_utf8(entry.group) && io::is_utf8(entry.id));
    if (!entry.fault.empty()) continue;
    const Series& series = entry.series;
    require(!series.values.empty() && all_finite(series.values.values()));
    require(series.channels.empty() || length(series.channels) == series.values.cols());
    require(series.rate >= 0 && std::isfinite(series.rate));
  }
}

}  // namespace hymm::fuzz
