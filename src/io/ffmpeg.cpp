#include "io/ffmpeg.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "core/fail.h"
#include "core/limits.h"
#include "io/image.h"

namespace hymm::io {
namespace {

using Arguments = std::vector<const char*>;

/// ffmpeg's input is a file and no pipe, because MP4 keeps its index at the end.
Descriptor file_in_memory(std::string_view bytes) {
  Descriptor file(::memfd_create("hymm", MFD_CLOEXEC));
  return file && write_all(file.get(), bytes) ? std::move(file) : Descriptor();
}

/// A running ffmpeg, which is ended if nobody waits for it.
class Ffmpeg {
 public:
  Ffmpeg(const Descriptor& input, const char* demuxer, const Arguments& conversion) {
    std::array<int, 2> ends{};
    if (!input || ::pipe2(ends.data(), O_CLOEXEC) != 0) {
      fail("cannot be passed to ffmpeg ({}); save it as WAV or PNG", last_system_error());
    }
    output_ = Descriptor(ends[0]);
    const Descriptor write_end(ends[1]);

    // With the demuxer fixed, the input cannot be a playlist that leads to other files or hosts.
    const std::string most_pixels = std::to_string(limits::kPixels);
    Arguments arguments{"ffmpeg",
                        "-nostdin",
                        "-protocol_whitelist",
                        "file",
                        "-max_pixels",
                        most_pixels.c_str(),
                        "-f",
                        demuxer,
                        "-i",
                        "file:/dev/stdin"};
    // Browsers end a recording in mid-packet, so only elsewhere does an error mean damage.
    if (std::string_view(demuxer) != "matroska") arguments.push_back("-xerror");
    arguments.insert(arguments.end(), conversion.begin(), conversion.end());
    arguments.insert(arguments.end(), {"pipe:1", nullptr});
    spawn(arguments, input, write_end);
  }
  Ffmpeg(const Ffmpeg&) = delete;
  ~Ffmpeg() {
    if (process_ == 0) return;
    ::kill(process_, SIGKILL);
    succeeded();
  }

  Descriptor& output() { return output_; }

  /// Waits for its end. Call it once.
  bool succeeded() {
    int status = 0;
    while (::waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    process_ = 0;
    return status == 0;
  }

 private:
  void spawn(const Arguments& arguments, const Descriptor& input, const Descriptor& output) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const int error = ::posix_spawnp(&process_, arguments[0], &files, nullptr,
                                     const_cast<char* const*>(arguments.data()), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) fail("cannot be read without ffmpeg; install ffmpeg, or save it as WAV or PNG");
  }

  Descriptor output_;
  pid_t process_ = 0;
};

class FfmpegDecoder : public SoundDecoder {
 public:
  FfmpegDecoder(const Descriptor& file, const char* demuxer)
      : ffmpeg_(file, demuxer, {"-map", "0:a:0", "-c:a", "pcm_f32be", "-f", "au"}),
        samples_(open_with_sndfile(std::move(ffmpeg_.output()))) {
    set_header(samples_->header());
  }

  std::span<const float> next() override {
    const auto block = samples_->next();
    if (block.empty() && !ffmpeg_.succeeded()) reject_cut_sound();
    return block;
  }

 private:
  Ffmpeg ffmpeg_;
  SoundDecoderPointer samples_;
};

}  // namespace

SoundDecoderPointer open_with_ffmpeg(Input& input, const char* demuxer) {
  Descriptor file = input.rewound_if_large();
  if (!file) file = file_in_memory(input.hold_all(limits::kFileBytes));
  return std::make_unique<FfmpegDecoder>(file, demuxer);
}

Image decode_with_ffmpeg(std::string_view bytes, const char* demuxer) {
  Ffmpeg ffmpeg(file_in_memory(bytes), demuxer,
                {"-frames:v", "1", "-c:v", "png", "-pix_fmt", "rgba", "-f", "image2pipe"});
  Input output(std::move(ffmpeg.output()), "ffmpeg's output");
  const std::string_view png = output.hold_all(limits::kFileBytes);
  if (!ffmpeg.succeeded()) reject_damaged_image();
  return decode_png(png);
}

}  // namespace hymm::io
