#pragma once

#include <string>
#include <string_view>

#include "hymm/evaluate.h"

namespace hymm::evaluation {

/// The JSON that the report's script draws; page/report.d.ts gives its shape.
std::string report_data(const Evaluation& evaluation, std::string_view title);

}  // namespace hymm::evaluation
