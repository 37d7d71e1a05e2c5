#pragma once

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "hymm/error.h"

namespace hymm {

/// Throws an Error with a formatted message.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

/// Calls `step`, and puts `name`, such as a file's, before the message of any Error from it.
template <class Step>
auto naming(std::string_view name, Step step) {
  try {
    return step();
  } catch (const OptionError&) {
    throw;
  } catch (const Error& error) {
    fail("{}: {}", name, error.what());
  }
}

}  // namespace hymm
