#pragma once

#include <string_view>

namespace hymm::evaluation {

/// A file of the folder `page`, which the build turns into a string.
std::string_view page_file(std::string_view name);

}  // namespace hymm::evaluation
