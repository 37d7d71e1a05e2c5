#include "recognizer/member.h"

#include "core/fail.h"
#include "core/numeric.h"
#include "recognizer/members/committee.h"
#include "recognizer/members/hmm_member.h"
#include "recognizer/members/kernel_member.h"
#include "recognizer/members/mean_member.h"
#include "recognizer/members/network_member.h"
#include "recognizer/members/segment_svm.h"
#include "recognizer/members/template_member.h"

namespace hymm {

MemberPointer load_member(const Record& record, int classes) {
  const std::string& type = record.type();
  if (type == "gaussian-hmms") return load_hmm_member(record, classes);
  if (type == "frame-network") return load_network_member(record, classes);
  if (type == "class-means") return load_mean_member(record, classes);
  if (type == "templates") return load_template_member(record, classes);
  if (type == "kernel") return load_kernel_member(record, classes);
  if (type == "segment-svm") return std::make_shared<SegmentSvm>(record, classes);
  if (type == "committee") return std::make_shared<Committee>(record, classes);
  fail("the model has a member of the unknown type \"{}\"; update hymm", type);
}

std::vector<std::vector<float>> score_probes(const TrainingSet& set,
                                             std::span<const MemberPointer> without_fold,
                                             Job& job) {
  const std::vector<int> every_class = indices(set.classes);
  std::vector<std::vector<float>> scores(set.probes.size());
  job.for_each(length(scores), [&](int i) {
    const Probe& probe = set.probes[i];
    if (probe.fold < length(without_fold)) {
      scores[i] = without_fold[probe.fold]->score(probe.pattern, every_class);
    }
  });
  return scores;
}

MemberTrainer with_refit(std::function<MemberPointer(const TrainingSet&, Random, Job&)> fit) {
  return [fit = std::move(fit)](const TrainingSet& set, Random random, Job& job) {
    std::vector<MemberPointer> without_fold;
    if (set.fold_count > 0) {
      std::vector<int> rest = indices(set.size());
      std::erase_if(rest, [&](int example) { return set.folds[example] == 0; });
      without_fold.push_back(fit(set.subset(rest), random, job));
    }
    return TrainedMember{fit(set, random, job), score_probes(set, without_fold, job)};
  };
}

}  // namespace hymm
