#pragma once

#include <chrono>

#include "hymm/run.h"

namespace hymm::cli {

/// Draws the progress of long work on standard error, if that is a terminal.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  /// Options whose callback draws this bar, which must outlive them.
  RunOptions run_options(int threads);
  void clear();

 private:
  void draw(const Progress& progress);

  using Clock = std::chrono::steady_clock;
  Clock::time_point next_draw_ = Clock::now() + std::chrono::milliseconds(300);
  bool visible_ = false;
};

}  // namespace hymm::cli
