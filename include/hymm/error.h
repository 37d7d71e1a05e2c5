#pragma once

#include <stdexcept>

namespace hymm {

/// Bad input or a failed operation. The message is one line: the file, the cause, the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An option has a value that it cannot take.
class OptionError : public Error {
 public:
  using Error::Error;
};

/// The progress callback asked to stop.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace hymm
