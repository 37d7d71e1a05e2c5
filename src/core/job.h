#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "hymm/run.h"

namespace hymm {

/// The threads, progress and cancellation of one long call. Threads start at the first loop and
/// end with the job, so none is left to be lost in a fork().
class Job {
 public:
  explicit Job(RunOptions options = {.threads = 1});
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  int threads() const { return options_.threads; }

  /// Calls `body` for 0 ... count - 1 in any order, and returns when all have. Loops may nest.
  /// If calls throw, the rest are dropped and the exception of the lowest index is thrown here.
  void for_each(int count, const std::function<void(int)>& body);
  /// The same, reporting each step under the name `stage`.
  void for_each(std::string_view stage, int count, const std::function<void(int)>& body);
  /// The same as the first, but the calling thread runs `errand` before it joins in.
  void for_each_beside(const std::function<void()>& errand, int count,
                       const std::function<void(int)>& body);
  /// The job whose errand this thread is running, if it has other threads to lend; else null.
  static Job* behind_errand();

  /// Callable from any thread. Throws Cancelled once the callback has asked to stop.
  void report(std::string_view stage, std::int64_t done, std::int64_t total);

 private:
  struct Loop;

  void work();
  bool run_step(Loop& loop, std::unique_lock<std::mutex>& lock);
  Loop* open_loop(std::uint64_t newer_than);
  void await_change(std::unique_lock<std::mutex>& lock);
  void call_back();
  void run_unlocked(const std::function<void()>& action, Loop& loop,
                    std::unique_lock<std::mutex>& lock);

  RunOptions options_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::vector<std::thread> workers_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<std::uint64_t> changes_ = 0;

  std::mutex mutex_;  // guards all that follows
  std::condition_variable changed_;
  std::vector<Loop*> loops_;
  std::uint64_t loops_started_ = 0;
  bool closing_ = false;
  std::string stage_;
  std::int64_t done_ = 0;
  std::int64_t total_ = 0;
};

}  // namespace hymm
