#include "checks.h"

namespace hymm::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  allow_refusal([&] {
    io::LineReader lines(io::Input(bytes_of(data, size), "data.ts"));
    if (io::is_ts_file(lines)) check_entries(io::read_ts_file(lines, 0));
  });
  return 0;
}

}  // namespace hymm::fuzz
