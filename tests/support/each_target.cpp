#include "support/each_target.h"

#include <gtest/gtest.h>

#include "kernels/targets.h"
// After the choice of targets.
#include <hwy/targets.h>

namespace hymm::testing {

void on_each_target(const std::function<void()>& test) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace hymm::testing
