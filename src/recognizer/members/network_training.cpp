// How a NetworkMember learns: targets from HMM alignments, and a fresh variant in every lesson.
#include "core/numeric.h"
#include "recognizer/members/network_member.h"

namespace hymm {
namespace {

/// For each example, the state of each of its rows; -1 is the background.
struct StateTargets {
  int states = 0;
  std::vector<std::vector<int>> paths;
};

StateTargets align_examples(const HmmMemberOptions& aligner, const TrainingSet& set, Random random,
                            Job& job) {
  const auto hmms = aligner.view ? fit_hmms(aligner, set, random, job).member : nullptr;
  StateTargets targets{hmms ? hmms->states() : aligner.plan.hmm.states};
  targets.paths.resize(set.size());
  job.for_each(set.size(), [&](int i) {
    const int rows = set.patterns[i].values.rows();
    if (!hmms) {
      targets.paths[i] = equal_path(rows, targets.states);
      return;
    }
    const std::vector<int> states = hmms->align(set.patterns[i], set.labels[i]).value().states;
    for (const int step : equal_path(rows, length(states)))
      targets.paths[i].push_back(states[step]);
  });
  return targets;
}

Standardizer fit_to_variants(const NetworkMemberOptions& options, const TrainingSet& set,
                             Random random) {
  constexpr int kSample = 200;
  ColumnMoments moments;
  for (int i = 0; i < kSample; ++i) {
    const Pattern& pattern = set.patterns[random.below(set.size())];
    moments.add(options.view->of(options.augmenter->vary(pattern, random).pattern));
  }
  return options.standardize ? Standardizer(moments) : Standardizer::with_one_scale(moments);
}

/// Deals out the classes in turn, and within each its examples, so that small classes count alike.
class Curriculum {
 public:
  Curriculum(const TrainingSet& set, bool with_fold_zero, Random random)
      : by_class_(set.by_class()), class_order_(random.permutation(set.classes)) {
    for (std::vector<int>& own : by_class_) {
      if (!with_fold_zero) std::erase_if(own, [&](int i) { return set.folds[i] == 0; });
      // Those that the first part of training never saw have to catch up.
      for (int i = 0, size = length(own); i < size; ++i) {
        if (set.folds[own[i]] == 0) own.push_back(own[i]);
      }
      random.shuffle(own);
    }
  }

  int example(std::int64_t lesson) const {
    const std::vector<int>& own = by_class_[class_order_[lesson % length(by_class_)]];
    return own[lesson / length(by_class_) % length(own)];
  }

 private:
  std::vector<std::vector<int>> by_class_;
  std::vector<int> class_order_;
};

/// The network sees well under a second at once, so a part of a long phrase teaches as the whole
/// does.
Lesson excerpt_of(Lesson lesson, Random& random) {
  constexpr int kMostFrames = 200;
  const int rows = lesson.frames.rows();
  if (rows <= kMostFrames) return lesson;
  // Windows that overhang an end are moved inside, so that the ends are seen as often as the rest.
  const int first =
      std::clamp(random.below(rows + kMostFrames) - kMostFrames, 0, rows - kMostFrames);
  const auto targets = lesson.targets.begin() + first;
  return {Matrix(lesson.frames.view().row_range(first, kMostFrames)),
          {targets, targets + kMostFrames}};
}

class NetworkTraining {
 public:
  NetworkTraining(const NetworkMemberOptions& options, const TrainingSet& set, Random random,
                  Job& job)
      : options_(options),
        set_(set),
        random_(random),
        targets_(align_examples(options.aligner, set, random.fork(0), job)),
        standardizer_(fit_to_variants(options, set, random.fork(1))),
        layout_{set.classes, targets_.states, options.aligner.plan.background},
        trainer_(FrameNetwork(options.shape, options.view->width(), layout_.outputs(), random_),
                 options.training, random.fork(2)) {}

  MemberPointer train_until(int step, bool with_fold_zero, Job& job) {
    const Curriculum curriculum(set_, with_fold_zero, random_.fork(step));
    trainer_.train_until(
        step,
        [&](std::int64_t number, Random& random) {
          return lesson(curriculum.example(number), random);
        },
        job);
    // The network sees far enough to know where it is, so paths need only keep their order.
    const Topology word = Topology::left_to_right(layout_.states, options_.aligner.plan.hmm.skips);
    return std::make_shared<NetworkMember>(
        options_.view, standardizer_, trainer_.network(), layout_,
        (layout_.background ? word.between_backgrounds() : word).unweighted());
  }

 private:
  Lesson lesson(int example, Random& random) const {
    const bool spoilt = options_.spoiler && random.chance(options_.spoilt_share);
    const Augmenter& augmenter = spoilt ? *options_.spoiler : *options_.augmenter;
    const Augmenter::Variant variant = augmenter.vary(set_.patterns[example], random);
    Lesson lesson{options_.view->of(variant.pattern)};
    standardizer_.apply(lesson.frames);
    // A view may have its own number of rows, and a variant with no source rows is spread evenly.
    const std::vector<int>& sources = variant.source_rows;
    const int rows = length(sources.empty() ? targets_.paths[example] : sources);
    lesson.targets.reserve(lesson.frames.rows());
    for (const int step : equal_path(lesson.frames.rows(), rows)) {
      const int row = sources.empty() ? step : sources[step];
      const int state = row < 0 ? -1 : targets_.paths[example][row];
      if (state < 0) {
        lesson.targets.push_back(layout_.background ? layout_.outputs() - 1 : -1);
      } else {
        lesson.targets.push_back(spoilt ? -1 : set_.labels[example] * layout_.states + state);
      }
    }
    return excerpt_of(std::move(lesson), random);
  }

  const NetworkMemberOptions& options_;
  const TrainingSet& set_;
  Random random_;
  StateTargets targets_;
  Standardizer standardizer_;
  NetworkMember::Layout layout_;
  FrameTrainer trainer_;
};

}  // namespace

MemberTrainer network_member(NetworkMemberOptions options) {
  return [options = std::move(options)](const TrainingSet& set, Random random, Job& job) {
    constexpr float kHeldOutShare = 0.3F;
    NetworkTraining training(options, set, random, job);
    std::vector<MemberPointer> without_fold;
    if (set.fold_count > 0) {
      without_fold.push_back(
          training.train_until(nearest_int(kHeldOutShare * options.training.steps), false, job));
    }
    return TrainedMember{training.train_until(options.training.steps, true, job),
                         score_probes(set, without_fold, job)};
  };
}

}  // namespace hymm
