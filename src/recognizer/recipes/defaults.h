// The default method, for each kind of input.
#pragma once

#include "core/numeric.h"
#include "recognizer/members/hmm_member.h"
#include "recognizer/recipe.h"

namespace hymm {

/// A number of steps, rows or copies, scaled by TrainOptions::effort.
inline int with_effort(double amount, const RecipeInputs& inputs) {
  return nearest_int(amount * inputs.options.effort);
}

Recipe default_speech_recipe(const RecipeInputs& inputs);
Recipe default_ink_recipe(const RecipeInputs& inputs);
Recipe default_series_recipe(const RecipeInputs& inputs);
Recipe default_pen_recipe(const RecipeInputs& inputs);

/// The Gaussian HMMs of speech, which the plain method uses alone.
HmmMemberOptions speech_hmms(const RecipeInputs& inputs);

}  // namespace hymm
