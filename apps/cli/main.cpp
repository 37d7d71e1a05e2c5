#include <vector>

#include "cli/dispatch.h"
#include "cli/verbs.h"

int main(int argc, char** argv) {
  using namespace hymm::cli;
  const std::vector<Verb> verbs = {
      {"train", train_verb},       {"predict", predict_verb}, {"verify", verify_verb},
      {"evaluate", evaluate_verb}, {"inspect", inspect_verb},
  };
  return dispatch(argc, argv, verbs, "hymm-live");
}
