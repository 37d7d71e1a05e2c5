#pragma once

#include "hymm/settings.h"

namespace hymm {

struct InkOptions {
  void add_to(Settings& /*settings*/) {}
};

}  // namespace hymm
