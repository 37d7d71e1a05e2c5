#pragma once

#include <string_view>

namespace hymm::studio {

/// A file of the page, which the build turns into a string; empty if there is none of that name.
std::string_view page_file(std::string_view name);

}  // namespace hymm::studio
