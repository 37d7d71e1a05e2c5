#include <vector>

#include "cli/dispatch.h"
#include "cli/verbs.h"

int main(int argc, char** argv) {
  using namespace hymm::cli;
  const std::vector<Verb> verbs = {
      {"studio", studio_verb},
  };
  return dispatch(argc, argv, verbs, "");
}
