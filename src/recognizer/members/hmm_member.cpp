#include "recognizer/members/hmm_member.h"

#include <algorithm>

#include "core/numeric.h"
#include "kernels/mixture.h"

namespace hymm {
namespace {

struct SequenceSource {
  int example;
  bool varied;
};

std::vector<SequenceSource> choose_sources(const HmmMemberOptions& options,
                                           const TrainingSet& set) {
  std::vector<SequenceSource> sources;
  for (const std::vector<int>& own : set.by_class()) {
    const int size = length(own);
    const int kept = options.most_per_class > 0 ? std::min(size, options.most_per_class) : size;
    for (std::int64_t i = 0; i < kept; ++i) sources.push_back({own[i * size / kept], false});
    if (!options.augmenter) continue;
    const int copies = std::min(options.sequences_per_class - size, options.most_copies * size);
    for (std::int64_t i = 0; i < copies; ++i) sources.push_back({own[i * size / copies], true});
  }
  return sources;
}

/// An ergodic HMM of a sample of the sequences: what they have in common, in any order.
GaussianHmm fit_reference(const std::vector<LabelledSequence>& sequences, const HmmPriors& priors,
                          Job& job) {
  constexpr int kFrames = 4000;
  constexpr int kPieceFrames = 8;  // each state starts from pieces of one sequence in a row
  std::vector<LabelledSequence> sample;
  int frames = 0;
  for (const int i : Random(0).permutation(length(sequences))) {
    sample.push_back({sequences[i].frames});
    frames += sequences[i].frames.rows();
    if (frames >= kFrames) break;
  }
  const BankPlan plan{.hmm = {.states = std::clamp(frames / kPieceFrames, 1, 16),
                              .mixtures = 1,
                              .iterations = 5,
                              .topology = HmmOptions::Topology::ergodic,
                              .training = HmmOptions::Training::viterbi},
                      .priors = priors};
  return std::move(train_bank(sample, 1, 0, plan, job).bank.front());
}

}  // namespace

HmmMember::HmmMember(Shared shared, Bank bank)
    : shared_(std::move(shared)), bank_(std::move(bank)) {
  for (const GaussianHmm& hmm : bank_) {
    shortest_path_ = std::max(shortest_path_, hmm.topology.shortest_path());
  }
}

Matrix HmmMember::frames_of(const Pattern& pattern) const {
  Matrix frames = shared_.view->of(pattern);
  shared_.standardizer.apply(frames);
  return at_least(std::move(frames), shortest_path_);
}

std::vector<float> HmmMember::score(const Pattern& pattern, std::span<const int> candidates) const {
  const Matrix squared = kernels::with_squares(frames_of(pattern));
  const auto log_likelihood = [&](const GaussianHmm& hmm) {
    return path_score(hmm.topology, hmm.emissions.evaluate(squared).states, shared_.scoring);
  };
  const double reference = log_likelihood(shared_.reference);
  std::vector<float> scores;
  scores.reserve(candidates.size());
  for (const int label : candidates) {
    scores.push_back(
        static_cast<float>((log_likelihood(bank_[label]) - reference) / squared.rows()));
  }
  return scores;
}

std::optional<StatePath> HmmMember::align(const Pattern& pattern, int label) const {
  StatePath path{frames_of(pattern)};
  const GaussianHmm& hmm = bank_[label];
  const Matrix scores = hmm.emissions.evaluate(kernels::with_squares(path.frames)).states;
  path.states = viterbi(hmm.topology, scores).states;
  if (has_background()) {
    for (int& state : path.states) state = state > states() ? -1 : state - 1;
  }
  return path;
}

Record HmmMember::save() const {
  std::vector<Record> hmms;
  hmms.reserve(bank_.size());
  for (const GaussianHmm& hmm : bank_) hmms.push_back(hmm.save());
  Record record("gaussian-hmms");
  record.set("view", shared_.view->save())
      .set("standardizer", shared_.standardizer.save())
      .set("reference", shared_.reference.save())
      .set("all_paths", shared_.scoring == HmmOptions::Scoring::forward)
      .set("background", shared_.background)
      .set("hmms", std::move(hmms));
  return record;
}

std::shared_ptr<const HmmMember> load_hmm_member(const Record& record, int classes) {
  const ViewPointer view = load_view(record.child("view"));
  const int width = view->width();
  HmmMember::Shared shared{
      view, Standardizer(record.child("standardizer"), width),
      GaussianHmm::load(record.child("reference"), width),
      record.flag("all_paths") ? HmmOptions::Scoring::forward : HmmOptions::Scoring::viterbi,
      record.flag("background")};
  Bank bank;
  for (const Record& hmm : record.children("hmms")) {
    bank.push_back(GaussianHmm::load(hmm, width));
    const int states = bank.back().topology.states();
    check_loaded(states == bank.front().topology.states() && (states > 2 || !shared.background),
                 "HMMs of one size");
  }
  check_loaded(length(bank) == classes, "an HMM for each class");
  return std::make_shared<HmmMember>(std::move(shared), std::move(bank));
}

FittedHmms fit_hmms(const HmmMemberOptions& options, const TrainingSet& set, Random random,
                    Job& job) {
  const std::vector<SequenceSource> sources = choose_sources(options, set);
  std::vector<LabelledSequence> sequences(sources.size());
  job.for_each(length(sources), [&](int i) {
    const int example = sources[i].example;
    Random own = random.fork(i);
    const Pattern& pattern = set.patterns[example];
    sequences[i] = {sources[i].varied
                        ? options.view->of(options.augmenter->vary(pattern, own).pattern)
                        : options.view->of(pattern),
                    set.labels[example], set.folds[example]};
  });
  ColumnMoments moments;
  for (const LabelledSequence& sequence : sequences) moments.add(sequence.frames);
  const Standardizer standardizer(moments);
  for (LabelledSequence& sequence : sequences) standardizer.apply(sequence.frames);

  const HmmMember::Shared shared{options.view, standardizer,
                                 fit_reference(sequences, options.plan.priors, job),
                                 options.plan.hmm.scoring, options.plan.background};
  TrainedBank trained = train_bank(sequences, set.classes, set.fold_count, options.plan, job);
  FittedHmms fitted{std::make_shared<HmmMember>(shared, std::move(trained.bank))};
  for (Bank& bank : trained.without_fold) {
    fitted.without_fold.push_back(std::make_shared<HmmMember>(shared, std::move(bank)));
  }
  return fitted;
}

MemberTrainer hmm_member(HmmMemberOptions options) {
  return [options = std::move(options)](const TrainingSet& set, Random random, Job& job) {
    const FittedHmms fitted = fit_hmms(options, set, random, job);
    return TrainedMember{fitted.member, score_probes(set, fitted.without_fold, job)};
  };
}

}  // namespace hymm
