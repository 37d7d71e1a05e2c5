#pragma once

#include "studio/example_folder.h"
#include "studio/http_server.h"
#include "studio/workshop.h"

namespace hymm::studio {

struct Studio {
  ExampleFolder& folder;
  Workshop& workshop;
};

/// The page, and the endpoints of docs/studio.md. Failures become replies.
Reply respond(const Studio& studio, const Request& request);

}  // namespace hymm::studio
