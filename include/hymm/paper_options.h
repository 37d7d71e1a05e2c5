#pragma once

#include "hymm/settings.h"

namespace hymm {

struct PaperOptions {
  void add_to(Settings& /*settings*/) {}
};

}  // namespace hymm
