// libsndfile reads MP3 through libmpg123 too, but lets it print its complaints.
#include <mpg123.h>

#include <memory>
#include <optional>

#include "core/fail.h"
#include "io/audio.h"

namespace hymm::io {

Audio decode_mp3(std::string_view bytes) {
  const std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> owner(mpg123_new(nullptr, nullptr),
                                                                       mpg123_delete);
  mpg123_handle* decoder = owner.get();
  if (!decoder) throw std::bad_alloc();
  mpg123_param(decoder, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_GAPLESS, 0);
  mpg123_open_feed(decoder);

  std::optional<MonoMixer> mixer;
  long rate = 0;
  int channels = 0;
  std::vector<float> block(2 * std::size_t{MonoMixer::kBlock});
  for (int status = MPG123_NEED_MORE; status != MPG123_DONE;) {
    const std::string_view input = bytes.substr(0, status == MPG123_NEED_MORE ? 1 << 16 : 0);
    if (status == MPG123_NEED_MORE && input.empty()) break;
    bytes.remove_prefix(input.size());
    std::size_t size = 0;
    status = mpg123_decode(decoder, reinterpret_cast<const unsigned char*>(input.data()),
                           input.size(), block.data(), block.size() * sizeof(float), &size);
    if (mixer) mixer->add(std::span(block).first(size / sizeof(float)));
    if (status == MPG123_NEW_FORMAT) {
      const auto before = std::pair(rate, channels);
      int encoding = 0;
      mpg123_getformat(decoder, &rate, &channels, &encoding);
      if (encoding != MPG123_ENC_FLOAT_32 || (mixer && before != std::pair(rate, channels))) {
        fail("changes its format midway; save it again as WAV or FLAC");
      }
      if (!mixer) mixer.emplace(rate, channels);
      // An encoder's own header gives the length; without one, the frames must be counted.
      mixer->check_length(mpg123_length(decoder));
    } else if (status != MPG123_OK && status != MPG123_NEED_MORE) {
      break;  // such as a tag after the last frame
    }
  }
  if (!mixer) fail("is damaged: it has no MP3 frames; copy or record it again");
  return std::move(*mixer).finish();
}

}  // namespace hymm::io
