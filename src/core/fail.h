#pragma once

#include <fmt/core.h>

#include <utility>

#include "hymm/error.h"

namespace hymm {

/// Throws an Error with a formatted message.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace hymm
