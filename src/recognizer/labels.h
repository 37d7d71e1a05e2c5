#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace hymm {

/// Finds one class that was typed in two ways. Throws Error for labels that look the same, and
/// warns of words that differ only in case, which may be meant.
void check_spellings(const std::set<std::string_view>& labels, std::vector<std::string>& warnings);

}  // namespace hymm
