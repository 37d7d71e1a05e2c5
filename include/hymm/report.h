// Showing an evaluation, and single examples, in a browser.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "hymm/evaluate.h"

namespace hymm {

/// One self-contained page, whose size is bounded however many examples there are. It is about the
/// first method, with the others beside it. Evaluate with `for_report` to fill every section.
std::string report_html(const Evaluation& evaluation, std::string_view title);

/// Throws Error if `path` cannot be written, or holds something other than a report.
void check_report_destination(const std::filesystem::path& path);

struct Thumbnail {
  std::string media_type;
  std::string bytes;
};

/// A small picture of a signal: a PNG of an image, or an SVG of a waveform, of the channels of a
/// series, or of a pen's strokes if `input` says so.
Thumbnail thumbnail(const Signal& signal, InputKind input = InputKind::automatic);

}  // namespace hymm
