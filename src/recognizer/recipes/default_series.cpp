// The default method for sensors and pens. docs/series.md says what each member adds.
#include "frontend/series/convolution_view.h"
#include "frontend/series/series_augmenter.h"
#include "frontend/series/series_front_end.h"
#include "frontend/series/stroke_map_view.h"
#include "frontend/series/views.h"
#include "recognizer/members/kernel_member.h"
#include "recognizer/members/network_member.h"
#include "recognizer/members/template_member.h"
#include "recognizer/recipes/defaults.h"

namespace hymm {
namespace {

using Frame = FrameView::Feature;

/// Most members learn only what sets classes apart. With so few classes that is too little to know
/// a stranger by, and templates are asked first.
constexpr int kFewClasses = 3;
constexpr float kTemplateWeight = 1;
constexpr float kTemplateFit = 6;

/// The network always has 16 or so rows of output, so that its last layer sees the whole example.
NetworkMemberOptions movement_network(FrameView::Options frames, AugmenterPointer augmenter,
                                      const RecipeInputs& inputs) {
  // More classes or examples repay more steps, but ever less.
  constexpr double kUsualSteps = 1400;
  constexpr double kUsualClasses = 30;
  constexpr double kUsualExamples = 700;
  const int classes = inputs.set.classes;
  const double size = std::max({1.0, classes / kUsualClasses, inputs.set.size() / kUsualExamples});
  const int stride = frames.steps / 16;
  return {.view = std::make_shared<FrameView>(std::move(frames), inputs.set.patterns),
          .augmenter = std::move(augmenter),
          .aligner = {.plan = {.hmm = {.states = classes <= 100 ? 8 : 3, .mixtures = 1}}},
          .shape = {.width = 48, .first = {.taps = 3 * stride + 1, .stride = stride}},
          .training = {.steps = with_effort(kUsualSteps * std::sqrt(size), inputs),
                       .hidden_rate = 0.06F,
                       .weight_decay = 0.2F,
                       .dropout = 0.3F,
                       .smoothing = 0.2F}};
}

}  // namespace

Recipe default_series_recipe(const RecipeInputs& inputs) {
  const std::vector<Pattern>& patterns = inputs.set.patterns;
  const AugmenterPointer augmenter = make_series_augmenter(patterns);
  const int steps = steps_to_resolve(patterns);

  const KernelMemberOptions convolutions{
      .view = std::make_shared<ConvolutionView>(
          FrameView({steps, {Frame::level, Frame::shape, Frame::slope}}, patterns), 128, patterns,
          Random(inputs.options.seed)),
      .augmenter = augmenter,
      .rows = with_effort(std::max(1500, 6 * inputs.set.classes), inputs),
      .most_copies = 40,
      .kernel = {.type = Kernel::linear},
      .ridge = 0.2F,
      .basis_size = 1600};

  NetworkMemberOptions network = movement_network(
      {std::max(32, steps / 2),
       {Frame::level, Frame::shape, Frame::slope, Frame::drift, Frame::effort, Frame::duration}},
      augmenter, inputs);
  network.aligner.view = std::make_shared<FrameView>(
      FrameView::Options{32, {Frame::effort, Frame::level, Frame::slope}}, patterns);

  Recipe recipe{.members = {{{.name = "pooled convolutions", .weight = 6, .fit_weight = 3},
                             kernel_member(convolutions)},
                            {{.name = "frame network", .weight = 0.9F, .fit_weight = 1},
                             network_member(network)}},
                .probe_augmenter = augmenter,
                .most_probes = 400};
  if (inputs.set.classes <= kFewClasses) {
    recipe.members.insert(
        recipe.members.begin(),
        {{.name = "warped templates", .weight = kTemplateWeight, .fit_weight = kTemplateFit},
         template_member({FrameView({32, {Frame::level, Frame::shape, Frame::slope}}, patterns)})});
  }
  return recipe;
}

Recipe default_pen_recipe(const RecipeInputs& inputs) {
  const std::vector<Pattern>& patterns = inputs.set.patterns;
  const AugmenterPointer augmenter = make_pen_augmenter();
  const KernelMemberOptions maps{.view = std::make_shared<StrokeMapView>(6),
                                 .augmenter = augmenter,
                                 .rows = with_effort(10'000, inputs),
                                 .components = 96,
                                 .ridge = 0.1F,
                                 .basis_size = 1000};
  const NetworkMemberOptions network =
      movement_network({.steps = 40,
                        .features = {Frame::level, Frame::heading, Frame::turn, Frame::speed},
                        .by_distance = 0.7F},
                       augmenter, inputs);
  const TemplateMemberOptions templates{
      .view = FrameView({.steps = std::clamp(nearest_int(lengths_of(patterns).typical), 16, 96),
                         .features = {Frame::level, Frame::shape, Frame::slope, Frame::speed,
                                      Frame::heading, Frame::turn},
                         .left_out = 1},
                        patterns),
      .slowness_cost = 0.4F,
      .later_drift = 0.09F};
  Recipe recipe{
      .members = {{{.name = "direction maps", .weight = 8, .fit_weight = 4}, kernel_member(maps)},
                  {{.name = "frame network", .weight = 0.5F, .fit_weight = 0.5F},
                   network_member(network)},
                  {{.name = "warped templates", .verify_weight = 9}, template_member(templates)}},
      .most_probes = 400};
  if (inputs.set.classes <= kFewClasses) {
    std::rotate(recipe.members.begin(), recipe.members.end() - 1, recipe.members.end());
    recipe.members.front().role.weight = kTemplateWeight;
    recipe.members.front().role.fit_weight = kTemplateFit;
  }
  return recipe;
}

}  // namespace hymm
