#include "live/stop_signal.h"

#include <pthread.h>

#include <csignal>
#include <cstdlib>
#include <exception>

#include "cli/output.h"

namespace hymm::cli {
namespace {

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

}  // namespace

StopSignal::StopSignal(std::function<void()> wrap_up) : wrap_up_(std::move(wrap_up)) {
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  waiter_ = std::thread(&StopSignal::wait, this);
}

StopSignal::~StopSignal() {
  if (!stopping_.exchange(true)) pthread_kill(waiter_.native_handle(), SIGINT);
  waiter_.join();
}

std::unique_lock<std::mutex> StopSignal::hold() {
  if (stopping_) waiter_.join();  // a mutex is not fair, so a busy loop could keep it out
  return std::unique_lock(mutex_);
}

void StopSignal::wait() {
  const sigset_t signals = stop_signals();
  int received = 0;
  sigwait(&signals, &received);
  if (stopping_.exchange(true)) return;
  // A second Ctrl-C kills, as it must if nothing reads the results any more.
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  const std::lock_guard lock(mutex_);
  try {
    wrap_up_();
  } catch (const std::exception& error) {
    complain(error.what());
    std::_Exit(EXIT_FAILURE);
  }
  std::_Exit(EXIT_SUCCESS);
}

}  // namespace hymm::cli
