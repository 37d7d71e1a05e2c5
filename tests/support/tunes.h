// Little tunes that stand in for spoken words.
#pragma once

#include <string>
#include <vector>

#include "core/random.h"
#include "hymm/data.h"

namespace hymm::testing {

/// A vowel-like sound for each letter of `word`, from a to h, between two stretches of faint noise.
/// Pitch and pace vary from take to take.
Audio tune_of(const std::string& word, Random& random, int rate = 8000);

/// `takes` examples of each word, labelled with it.
std::vector<Example> tune_examples(const std::vector<std::string>& words, int takes, int seed = 1,
                                   int rate = 8000);

}  // namespace hymm::testing
