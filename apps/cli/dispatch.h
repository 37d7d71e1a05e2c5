#pragma once

#include <span>
#include <string_view>

#include "cli/arguments.h"

namespace hymm::cli {

/// A verb that this program runs itself. It returns the exit status.
struct Verb {
  std::string_view name;
  int (*run)(Arguments&);
};

/// The whole of main: finds the verb, runs it, and turns exceptions into messages and statuses.
/// A verb that is not among `verbs` goes to the program `others`, beside this one.
int dispatch(int argc, char** argv, std::span<const Verb> verbs, std::string_view others);

}  // namespace hymm::cli
