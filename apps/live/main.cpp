#include <vector>

#include "cli/dispatch.h"

int main(int argc, char** argv) {
  using namespace hymm::cli;
  const std::vector<Verb> verbs = {};
  return dispatch(argc, argv, verbs, "");
}
