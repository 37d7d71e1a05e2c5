#pragma once

#include <functional>

namespace hymm::testing {

/// Runs `test` once for each kernel target that this CPU has.
void on_each_target(const std::function<void()>& test);

}  // namespace hymm::testing
