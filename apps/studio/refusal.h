#pragma once

#include <string>

#include "hymm/error.h"

namespace hymm::studio {

/// An Error with an HTTP status of its own; any other is a bad request.
class Refusal : public Error {
 public:
  enum Status { forbidden = 403, not_found = 404, conflict = 409, too_large = 413 };

  Refusal(Status status, const std::string& message) : Error(message), status_(status) {}
  int status() const { return status_; }

 private:
  Status status_;
};

}  // namespace hymm::studio
