#include "hymm/paper_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "hymm/error.h"

namespace hymm {
namespace {

using CommitteeMembers = std::vector<CommitteeOptions::Member>;

constexpr std::array<std::string_view, 5> kMemberWords = {"hmm", "mlp", "ocon", "rbf", "gmdh"};

/// "auto", or words with commas between. Their order and repetition do not matter.
CommitteeMembers parse_members(std::string_view text) {
  CommitteeMembers members;
  if (text == "auto") return members;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(',', begin), text.size());
    const auto* word = std::ranges::find(kMemberWords, text.substr(begin, end - begin));
    if (word == kMemberWords.end()) {
      throw OptionError(fmt::format("members takes auto or some of {}, not \"{}\"",
                                    fmt::join(kMemberWords, ","), text));
    }
    members.push_back(static_cast<CommitteeOptions::Member>(word - kMemberWords.begin()));
    begin = end + 1;
  }
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  return members;
}

Settings::Setting members_setting(CommitteeMembers& members) {
  const auto get = [&members] {
    std::vector<std::string_view> words;
    for (const auto member : members) words.push_back(name_of(member));
    return words.empty() ? "auto" : fmt::to_string(fmt::join(words, ","));
  };
  return {.name = "members",
          .help = "Who sits on the committee; auto is hmm,mlp,rbf, and hmm,rbf for signatures",
          .values = fmt::format("auto|{}", fmt::join(kMemberWords, ",")),
          .get = get,
          .set = [&members](std::string_view text) { members = parse_members(text); }};
}

void add_segment_svm(SegmentSvmOptions& svm, Settings& settings) {
  settings.section("Method segment-svm");
  settings.add("candidates", svm.candidates, 1, SegmentSvmOptions::kMostCandidates,
               "Classes that the HMMs pass on to the vote");
  settings.add("segments", svm.segments, 1, 64, "Equal parts of the input, with a vote each");
  settings.add("segment-context", svm.context, 0, SegmentSvmOptions::kMostContext,
               "Neighbours on each side that a segment's LS-SVMs also see");
  settings.add("shifted-copies", svm.copies, 0, 16,
               "Copies of each example, with shifted ends, that the LS-SVMs also learn from");
  settings.add("kernel", svm.kernel, {"exponential", "gaussian", "linear", "polynomial"},
               "The kernel of the LS-SVMs");
  settings.add("kernel-width", svm.kernel_width, 0.01, 100,
               "Its width, in typical distances between two segments");
  settings.add("kernel-degree", svm.degree, 1, 6, "The degree of the polynomial kernel");
  settings.add("ridge", svm.ridge, 1e-3, 1e3, "Regularisation of the LS-SVMs, 1 / gamma");
}

void add_committee(CommitteeOptions& committee, Settings& settings) {
  settings.section("Method committee");
  settings.add(members_setting(committee.members));
  settings.add("network-inputs", committee.inputs, {"auto", "per-model", "per-state"},
               "The HMM scores that the networks read");
  settings.add("committee-training", committee.training, {"standard", "corrective", "k-fold"},
               "Whether the networks learn from examples that the HMMs have not seen");
  settings.add("hmm-share", committee.hmm_share, 0.05, 1,
               "Share of the examples that the HMMs get in corrective training");
  settings.add("committee-folds", committee.folds, 2, 20, "The k of k-fold training");
  settings.add("combiner", committee.combiner,
               {"noseg", "sumseg", "top1seg", "topnseg", "topseg-mton"},
               "Which of a class's ranked outputs are summed");
  settings.add("top-m", committee.top_m, 1, 5, "The first rank of topseg-mton");
  settings.add("top-n", committee.top_n, 1, 5, "The last rank of topnseg and topseg-mton");
  settings.add("hidden-units", committee.hidden_units, 0, 1024,
               "Of the MLP; 0 is 75 for speech, else 80");
  settings.add("basis-functions", committee.basis_functions, 0, 2048,
               "Of the RBF network; 0 is 100 for signatures, else 256");
  settings.add("epochs", committee.epochs, 1, 10'000, "The most Rprop steps of an MLP");
  settings.add("validation-share", committee.validation_share, 0, 0.5,
               "Share of the examples that tell an MLP when to stop");
  settings.add("active-selection", committee.active_selection,
               "Train an MLP only on the examples that it has not yet mastered");
}

}  // namespace

std::string_view name_of(CommitteeOptions::Member member) {
  const auto index = static_cast<std::size_t>(member);
  return index < kMemberWords.size() ? kMemberWords[index] : "?";
}

void PaperOptions::add_to(Settings& settings) {
  settings.section("Discrete HMMs (segment-svm and committee)");
  settings.add("codewords", codebook.codewords, 1, 1024, "The size of the codebook");
  settings.add("quantizer", codebook.algorithm, {"lbg", "k-means"}, "How the codebook is learnt");
  add_segment_svm(segment_svm, settings);
  add_committee(committee, settings);
}

}  // namespace hymm
