// The default method, for each kind of input.
#pragma once

#include "recognizer/recipe.h"

namespace hymm {

Recipe default_speech_recipe(const RecipeInputs& inputs);
Recipe default_ink_recipe(const RecipeInputs& inputs);

}  // namespace hymm
