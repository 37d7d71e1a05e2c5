#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace hymm {

/// How far one stage of a long call has come. `total` is 0 when it is not known.
struct Progress {
  std::string_view stage;
  std::int64_t done = 0;
  std::int64_t total = 0;
};

/// How a long call runs. None of this changes its result.
struct RunOptions {
  int threads = 0;  ///< 0: one per core
  /// Called often, and only on the caller's thread. Return false to make the call throw Cancelled.
  std::function<bool(const Progress&)> on_progress;
};

}  // namespace hymm
