// Delimited text, as a manifest, as series, and as a stream.
#include <sys/mman.h>

#include "checks.h"
#include "hymm/data.h"
#include "io/listing.h"

namespace hymm::fuzz {
namespace {

void read_whole(const std::string& text) {
  io::Table table(io::LineReader(io::Input(text, "table")));
  if (table.column("path") < 0) return check_entries(io::read_series_table(table, 0));
  // The files that it lists are never opened.
  io::Manifest manifest(std::move(table), "table", 0);
  while (const auto example = manifest.next()) {
    check_message(example->fault);
    require(io::is_utf8(example->name) && io::is_utf8(example->label));
  }
}

void read_stream(const std::string& text) {
  const io::Descriptor file(::memfd_create("table", MFD_CLOEXEC));
  require(io::write_all(file.get(), text));
  SeriesReader reader(fmt::format("/proc/self/fd/{}", file.get()));
  double time = 0;
  while (const auto step = reader.next()) {
    require(length(step->values) == reader.channel_count() && all_finite(step->values));
    require(step->time >= time && std::isfinite(step->time));
    time = step->time;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text = bytes_of(data, size);
  allow_refusal([&] { read_whole(text); });
  allow_refusal([&] { read_stream(text); });
  return 0;
}

}  // namespace hymm::fuzz
