// ffmpeg runs as a child process, because linking its libraries would slow every start.
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "core/fail.h"
#include "io/audio.h"
#include "io/file.h"

namespace hymm::io {
namespace {

/// A running ffmpeg, which is ended if nobody waits for it.
class Ffmpeg {
 public:
  Ffmpeg(const char* demuxer, int input, int output) {
    // With the demuxer fixed, the input cannot be a playlist that leads to other files or hosts.
    const auto arguments = std::to_array<const char*>(
        {"ffmpeg", "-nostdin", "-loglevel", "quiet", "-xerror", "-protocol_whitelist", "file", "-f",
         demuxer, "-i", "file:/dev/stdin", "-map", "0:a:0", "-c:a", "pcm_f32be", "-f", "au",
         "pipe:1", nullptr});
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const int error = ::posix_spawnp(&process_, arguments[0], &files, nullptr,
                                     const_cast<char* const*>(arguments.data()), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
      fail(
          "needs ffmpeg to be read, which could not be started; install ffmpeg, or save it as WAV");
    }
  }
  Ffmpeg(const Ffmpeg&) = delete;
  ~Ffmpeg() {
    if (process_ == 0) return;
    ::kill(process_, SIGKILL);
    succeeded();
  }

  bool succeeded() {
    int status = 0;
    while (::waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    process_ = 0;
    return status == 0;
  }

 private:
  pid_t process_ = 0;
};

}  // namespace

Audio decode_with_ffmpeg(std::string_view bytes, const char* demuxer) {
  // The input is a file in memory and no pipe, because MP4 keeps its index at the end.
  const Descriptor input(::memfd_create("hymm", MFD_CLOEXEC));
  std::array<int, 2> ends{};
  if (!input || !write_all(input.get(), bytes) || ::pipe2(ends.data(), O_CLOEXEC) != 0) {
    fail("cannot be passed to ffmpeg ({}); save it as WAV", last_system_error());
  }
  const Descriptor output(ends[0]);
  Ffmpeg ffmpeg(demuxer, input.get(), Descriptor(ends[1]).get());
  Audio audio = decode_sound(output.get());
  if (!ffmpeg.succeeded()) fail("is cut short or damaged; copy or record it again");
  return audio;
}

}  // namespace hymm::io
