#include "core/job.h"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <utility>

#include "hymm/error.h"

namespace hymm {
namespace {

int usable_cores() {
  cpu_set_t allowed;  // unlike hardware_concurrency, this heeds taskset and containers' cpusets
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

template <class Action>
std::exception_ptr failure_of(const Action& action) {
  try {
    action();
  } catch (...) {
    return std::current_exception();
  }
  return nullptr;
}

thread_local Job* errand_owner = nullptr;

}  // namespace

struct Job::Loop {
  const std::function<void(int)>& body;
  std::uint64_t number;
  int count;
  int next = 0;
  int running = 0;
  int failed_index = 0;
  std::exception_ptr failure;

  void fail(int index, const std::exception_ptr& cause) {
    next = count;
    if (failure && failed_index <= index) return;
    failure = cause;
    failed_index = index;
  }
};

Job::Job(RunOptions options) : options_(std::move(options)) {
  constexpr int kMostThreads = 256;
  if (options_.threads <= 0) options_.threads = usable_cores();
  options_.threads = std::min(options_.threads, kMostThreads);
}

Job::~Job() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    ++changes_;
  }
  changed_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void Job::for_each(int count, const std::function<void(int)>& body) {
  for_each_beside([] {}, count, body);
}

void Job::for_each_beside(const std::function<void()>& errand, int count,
                          const std::function<void(int)>& body) {
  if (threads() == 1 || count <= 1) {
    errand();
    for (int i = 0; i < count; ++i) body(i);
    return;
  }
  std::unique_lock lock(mutex_);
  while (std::ssize(workers_) + 1 < threads()) workers_.emplace_back(&Job::work, this);
  Loop loop{body, ++loops_started_, count};
  loops_.push_back(&loop);
  ++changes_;
  changed_.notify_all();

  Job* const outer = std::exchange(errand_owner, this);
  run_unlocked(errand, loop, lock);
  errand_owner = outer;
  while (run_step(loop, lock)) {
  }
  while (loop.running > 0) {
    // A newer loop may be what the last steps of this one wait for; an older one could be long.
    if (Loop* inner = open_loop(loop.number)) {
      run_step(*inner, lock);
    } else {
      await_change(lock);
    }
    run_unlocked([this] { call_back(); }, loop, lock);
  }
  std::erase(loops_, &loop);
  lock.unlock();
  if (loop.failure) std::rethrow_exception(loop.failure);
}

Job* Job::behind_errand() { return errand_owner; }

void Job::for_each(std::string_view stage, int count, const std::function<void(int)>& body) {
  std::atomic<int> done = 0;
  report(stage, 0, count);
  for_each(count, [&](int i) {
    body(i);
    report(stage, ++done, count);
  });
}

void Job::report(std::string_view stage, std::int64_t done, std::int64_t total) {
  if (!options_.on_progress) return;
  {
    const std::lock_guard lock(mutex_);
    stage_ = stage;
    done_ = done;
    total_ = total;
  }
  call_back();
}

void Job::call_back() {
  if (options_.on_progress && !cancelled_ && std::this_thread::get_id() == owner_) {
    std::unique_lock lock(mutex_);
    const std::string stage = stage_;
    const Progress progress{stage, done_, total_};
    lock.unlock();
    if (!options_.on_progress(progress)) cancelled_ = true;
  }
  if (cancelled_) throw Cancelled();
}

/// What `action` throws is kept for later, since the loop must outlive its running steps.
void Job::run_unlocked(const std::function<void()>& action, Loop& loop,
                       std::unique_lock<std::mutex>& lock) {
  lock.unlock();
  const std::exception_ptr failure = failure_of(action);
  lock.lock();
  if (failure) loop.fail(-1, failure);
}

void Job::work() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    if (Loop* loop = open_loop(0)) {
      run_step(*loop, lock);
    } else {
      await_change(lock);
    }
  }
}

bool Job::run_step(Loop& loop, std::unique_lock<std::mutex>& lock) {
  if (loop.next == loop.count) return false;
  const int index = loop.next++;
  ++loop.running;
  lock.unlock();
  const std::exception_ptr failure = failure_of([&] { loop.body(index); });
  lock.lock();
  if (failure) loop.fail(index, failure);
  if (--loop.running == 0 && loop.next == loop.count) {
    ++changes_;
    changed_.notify_all();
  }
  return true;
}

Job::Loop* Job::open_loop(std::uint64_t newer_than) {
  const auto open = std::ranges::find_if(loops_, [&](const Loop* loop) {
    return loop->number > newer_than && loop->next < loop->count;
  });
  return open == loops_.end() ? nullptr : *open;
}

void Job::await_change(std::unique_lock<std::mutex>& lock) {
  using namespace std::chrono_literals;
  // Training runs thousands of sub-millisecond loops, and waking a sleeping thread costs as much.
  const std::uint64_t seen = changes_;
  lock.unlock();
  const auto until = std::chrono::steady_clock::now() + 200us;
  while (changes_ == seen && std::chrono::steady_clock::now() < until) std::this_thread::yield();
  lock.lock();
  if (changes_ == seen) changed_.wait_for(lock, 50ms);  // in time for the next progress report
}

}  // namespace hymm
