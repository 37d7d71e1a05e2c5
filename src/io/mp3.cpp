// libsndfile reads MP3 through libmpg123 too, but lets it print its complaints.
#include <mpg123.h>

#include <algorithm>
#include <memory>

#include "core/fail.h"
#include "io/audio.h"

namespace hymm::io {

namespace {

class Mp3Decoder : public SoundDecoder {
 public:
  explicit Mp3Decoder(Input& input)
      : input_(input), handle_(mpg123_new(nullptr, nullptr), mpg123_delete) {
    if (!handle_) throw std::bad_alloc();
    mpg123_param(handle_.get(), MPG123_ADD_FLAGS,
                 MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_GAPLESS, 0);
    mpg123_open_feed(handle_.get());
    long rate = 0;
    int channels = 0;
    int encoding = 0;
    const int status =
        fed([&] { return mpg123_getformat(handle_.get(), &rate, &channels, &encoding); });
    if (status != MPG123_OK || encoding != MPG123_ENC_FLOAT_32) reject_cut_sound();
    // Only an encoder's own header gives the length.
    set_header({rate, channels, std::max<std::int64_t>(0, mpg123_length(handle_.get()))});
  }

  std::span<const float> next() override {
    unsigned char* bytes = nullptr;
    std::size_t size = 0;
    int status = MPG123_OK;
    while (status == MPG123_OK && size == 0) {
      status = fed([&] { return mpg123_decode_frame(handle_.get(), nullptr, &bytes, &size); });
    }
    if (status == MPG123_NEW_FORMAT)
      fail("is damaged, or changes its format midway; save it again as WAV");
    if (status == MPG123_OK) return {reinterpret_cast<const float*>(bytes), size / sizeof(float)};
    // Any other status is the end, or a tag after it.
    constexpr int kTwoFrames = 2 * 1'152;
    if (mpg123_tell(handle_.get()) + kTwoFrames < header().frames) reject_cut_sound();
    return {};
  }

 private:
  /// Feeds the decoder until `call` has enough to go on, or the input ends.
  template <class Call>
  int fed(Call call) {
    for (;;) {
      const int status = call();
      if (status != MPG123_NEED_MORE) return status;
      const std::string_view bytes = input_.hold(1);
      if (bytes.empty()) return status;
      mpg123_feed(handle_.get(), reinterpret_cast<const unsigned char*>(bytes.data()),
                  bytes.size());
      input_.skip(bytes.size());
    }
  }

  Input& input_;
  std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> handle_;
};

}  // namespace

SoundDecoderPointer open_mp3(Input& input) { return std::make_unique<Mp3Decoder>(input); }

}  // namespace hymm::io
