#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cli/arguments.h"

namespace hymm::cli {

/// The options that choose a microphone, or ask for the list of them.
struct MicrophoneChoice {
  std::string device;  ///< a number from the list, part of a name, or empty for the default

  /// Adds these and --format, and parses. False if the list was asked for, and has been printed.
  bool parse(Arguments& arguments, Format& format);
};

/// Mono sound from an input device, at the device's own rate.
class Microphone {
 public:
  /// Throws Error if there is no such device, or it cannot be opened.
  explicit Microphone(const std::string& device);
  ~Microphone();

  const std::string& name() const { return name_; }
  int rate() const { return rate_; }
  /// Waits for the next hundredth of a second. The samples are valid until the next call.
  std::span<const float> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::string name_;
  int rate_ = 0;
  std::vector<float> block_;
};

}  // namespace hymm::cli
