#include <vector>

#include "cli/dispatch.h"
#include "cli/verbs.h"

int main(int argc, char** argv) {
  using namespace hymm::cli;
  const std::vector<Verb> verbs = {
      {"listen", listen_verb},
      {"record", record_verb},
      {"split", split_verb},
      {"studio", studio_verb},
  };
  return dispatch(argc, argv, verbs, "");
}
