#pragma once

#include <filesystem>
#include <optional>
#include <variant>
#include <vector>

#include "hymm/signal.h"
#include "io/series_file.h"
#include "io/table.h"

namespace hymm::io {

/// What a file turns out to hold: sound or a picture, series, or the rows of a manifest.
using Contents = std::variant<Signal, std::vector<SeriesEntry>, Table>;

/// Reads the file once. A manifest is only opened. `rate` is as in ReadOptions.
Contents read_contents(const std::filesystem::path& path, double rate);
/// The same for a regular file of text, so small that hundreds may be held; else nothing.
std::optional<Contents> read_small_table(const std::filesystem::path& path, double rate);

}  // namespace hymm::io
