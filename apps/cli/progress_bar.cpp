#include "cli/progress_bar.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

namespace hymm::cli {

RunOptions ProgressBar::run_options(int threads) {
  if (isatty(STDERR_FILENO) == 0) return {.threads = threads};
  return {.threads = threads, .on_progress = [this](const Progress& progress) {
            draw(progress);
            return true;
          }};
}

void ProgressBar::draw(const Progress& progress) {
  constexpr std::int64_t kCells = 30;
  if (Clock::now() < next_draw_) return;
  next_draw_ = Clock::now() + std::chrono::milliseconds(80);
  visible_ = true;
  if (progress.total <= 0) {
    fmt::print(stderr, "\r{} {}\x1b[K", progress.stage, progress.done);
    return;
  }
  const std::int64_t done = std::clamp<std::int64_t>(progress.done, 0, progress.total);
  fmt::print(stderr, "\r[{:{}}] {:3} % {}\x1b[K", std::string(kCells * done / progress.total, '#'),
             kCells, 100 * done / progress.total, progress.stage);
}

void ProgressBar::clear() {
  if (visible_) std::fputs("\r\x1b[K", stderr);
  visible_ = false;
}

}  // namespace hymm::cli
