// ffmpeg runs as a child process, because linking its libraries would slow every start.
// `demuxer` is its name for the container. Errors leave the file's name to the caller.
#pragma once

#include <string_view>

#include "io/audio.h"

namespace hymm::io {

SoundDecoderPointer open_with_ffmpeg(Input& input, const char* demuxer);
Image decode_with_ffmpeg(std::string_view bytes, const char* demuxer);

}  // namespace hymm::io
