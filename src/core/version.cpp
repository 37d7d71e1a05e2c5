#include "hymm/recognizer.h"

namespace hymm {

std::string_view version() { return HYMM_VERSION; }

}  // namespace hymm
