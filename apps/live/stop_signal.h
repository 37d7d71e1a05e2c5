#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

namespace hymm::cli {

/// Ends the program cleanly on Ctrl-C or SIGTERM, even while it waits on a silent pipe: a thread
/// of its own takes the signal, wraps up and exits with status 0.
class StopSignal {
 public:
  /// Make it before any other thread, and after all that `wrap_up` uses.
  explicit StopSignal(std::function<void()> wrap_up);
  ~StopSignal();

  /// While the lock is held, `wrap_up` waits. After a signal, this does not return.
  [[nodiscard]] std::unique_lock<std::mutex> hold();

 private:
  void wait();

  std::function<void()> wrap_up_;
  std::mutex mutex_;
  std::atomic<bool> stopping_ = false;  // set by a signal or by the destructor, whichever is first
  std::thread waiter_;
};

}  // namespace hymm::cli
