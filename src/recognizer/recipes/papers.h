// The two published methods. What their options leave open is filled in from the papers.
#pragma once

#include "recognizer/members/committee.h"
#include "recognizer/members/segment_svm.h"
#include "recognizer/recipe.h"

namespace hymm {

Recipe segment_svm_recipe(const RecipeInputs& inputs);
Recipe committee_recipe(const RecipeInputs& inputs);

/// The one member of each recipe, trained on all of `inputs.set`, for those who look inside it.
std::shared_ptr<const SegmentSvm> fit_segment_svm(const RecipeInputs& inputs, Random random,
                                                  Job& job);
std::shared_ptr<const Committee> fit_committee(const RecipeInputs& inputs, Random random, Job& job);

}  // namespace hymm
