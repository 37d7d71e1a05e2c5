#include "checks.h"
#include "io/audio.h"

namespace hymm::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  allow_refusal([&] {
    io::Input input(bytes_of(data, size), "sound.wav");
    if (io::format_of(input) != io::Format::wav) return;
    const Audio audio = io::read_all(*io::open_wav(input));
    require(audio.rate > 0 && !audio.samples.empty() && all_finite(audio.samples));
  });
  return 0;
}

}  // namespace hymm::fuzz
