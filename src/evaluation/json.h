// The pieces of JSON that `to_json` and the report share.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "hymm/evaluate.h"

namespace hymm::evaluation {

using Json = nlohmann::ordered_json;

Json setting_json(const Evaluation& evaluation);
Json totals_json(const Score& score);
/// Its classes, groups and members.
Json parts_json(const Score& score);
Json finding_json(const Evaluation& evaluation, const Finding& finding);

/// Bytes that are not UTF-8, as in some file names, become U+FFFD.
std::string dump(const Json& json, int indent = -1);

}  // namespace hymm::evaluation
