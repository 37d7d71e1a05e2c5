#pragma once

#include "cli/arguments.h"

namespace hymm::cli {

int train_verb(Arguments& arguments);
int predict_verb(Arguments& arguments);
int verify_verb(Arguments& arguments);
int evaluate_verb(Arguments& arguments);
int inspect_verb(Arguments& arguments);

// These run in hymm-live.
int listen_verb(Arguments& arguments);
int record_verb(Arguments& arguments);
int split_verb(Arguments& arguments);
int studio_verb(Arguments& arguments);

}  // namespace hymm::cli
