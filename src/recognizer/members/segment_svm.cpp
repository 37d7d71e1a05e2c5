#include "recognizer/members/segment_svm.h"

#include <array>

#include "core/numeric.h"
#include "kernels/elementwise.h"

namespace hymm {
namespace {

/// The examples of each class that the machines keep. Bounding them bounds the solves.
int support_per_class(int classes) { return std::clamp(4'000 / classes, 8, 200); }

/// All pairs of a few classes; of many, each with those whose HMMs like its examples best.
std::vector<ClassPair> rival_pairs(const DiscreteBank& hmms, const QuantizedSet& quantized,
                                   const std::vector<std::vector<int>>& sample, Job& job) {
  const int classes = hmms.classes();
  const int rivals = std::max(12, 3'600 / classes);
  constexpr int kWitnesses = 3;
  std::vector<std::vector<int>> nearest(classes);
  job.for_each("rivals", classes, [&](int c) {
    std::vector<float> liking(classes);
    for (int i = 0; i < std::min(kWitnesses, length(sample[c])); ++i) {
      kernels::add_scaled(hmms.scores(quantized.symbols(sample[c][i])), 1, liking);
    }
    nearest[c] = top_indices(liking, rivals + 1);
  });
  std::vector<ClassPair> pairs;
  for (int c = 0; c < classes; ++c) {
    for (const int rival : nearest[c]) {
      if (rival != c) pairs.emplace_back(std::min(c, rival), std::max(c, rival));
    }
  }
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  return pairs;
}

KernelOptions kernel_of(const SegmentSvmOptions& options) {
  constexpr std::array kTypes = {Kernel::exponential, Kernel::gaussian, Kernel::linear,
                                 Kernel::polynomial};
  return {kTypes.at(static_cast<int>(options.kernel)), static_cast<float>(options.kernel_width),
          options.degree};
}

/// A row per segment: its mean frame, between those of `context` neighbours on each side.
Matrix describe_segments(const Matrix& frames, int segments, int context) {
  std::vector<int> rows;
  for (int s = 0; s < segments; ++s) {
    for (int k = -context; k <= context; ++k) rows.push_back(std::clamp(s + k, 0, segments - 1));
  }
  Matrix described = select_rows(resize_rows(frames, segments), rows);
  described.reshape(segments, (2 * context + 1) * frames.cols());
  return described;
}

/// The frames as if their start and their end had been found elsewhere.
Matrix with_shifted_ends(const Matrix& frames, Random& random) {
  constexpr float kFarthest = 0.2F;  // of the length
  const float start = random.uniform(-kFarthest, kFarthest);
  const float pace = 1 + random.uniform(-kFarthest, kFarthest) - start;
  std::vector<float> positions(frames.rows());
  for (int t = 0; t < frames.rows(); ++t) positions[t] = start * frames.rows() + pace * t;
  return sample_rows(frames, positions);
}

/// For each segment and class, a row per example of `sample`, and per copy that there is room for.
std::vector<std::vector<Matrix>> segment_examples(const TrainingSet& set,
                                                  const std::vector<std::vector<int>>& sample,
                                                  const Quantizer& quantizer,
                                                  const SegmentSvmOptions& options, Random random,
                                                  Job& job) {
  std::vector<std::vector<Matrix>> examples(options.segments, std::vector<Matrix>(set.classes));
  job.for_each("segments", set.classes, [&](int c) {
    Random own = random.fork(c);
    const int originals = length(sample[c]);
    const int rows = std::min(originals * (1 + options.copies), support_per_class(set.classes));
    for (int r = 0; r < rows; ++r) {
      Matrix frames = quantizer.read(set.patterns[sample[c][r % originals]]).frames;
      if (r >= originals) frames = with_shifted_ends(frames, own);
      const Matrix described = describe_segments(frames, options.segments, options.context);
      for (int s = 0; s < options.segments; ++s) {
        if (r == 0) examples[s][c] = Matrix(rows, described.cols());
        std::ranges::copy(described.row(s), examples[s][c].row(r).begin());
      }
    }
  });
  return examples;
}

}  // namespace

int duel_winner(MatrixView margins) {
  std::vector<int> wins(margins.rows);
  for (int i = 0; i < margins.rows; ++i) {
    for (int j = i + 1; j < margins.rows; ++j) ++wins[margins(i, j) >= 0 ? i : j];
  }
  return argmax(wins);
}

std::vector<float> SegmentSvm::Ballot::decisions() const {
  const float vote = 1.0F / std::max(1, std::accumulate(votes.begin(), votes.end(), 0));
  const float best = hmm_scores[candidates.front()];
  std::vector<float> result;
  result.reserve(hmm_scores.size());
  for (const float score : hmm_scores) result.push_back(0.9F * vote / (1 + best - score));
  for (int i = 0; i < length(candidates); ++i) result[candidates[i]] += vote * votes[i];
  return result;
}

SegmentSvm::SegmentSvm(DiscreteStage stage, int candidates, int context,
                       std::vector<PairwiseSvms> segments)
    : stage_(std::move(stage)),
      candidates_(candidates),
      context_(context),
      segments_(std::move(segments)) {}

SegmentSvm::SegmentSvm(const Record& record, int classes)
    : stage_(DiscreteStage::load(record.child("stage"), classes)),
      candidates_(record.integer("candidates", 1, SegmentSvmOptions::kMostCandidates)),
      context_(record.integer("context", 0, SegmentSvmOptions::kMostContext)) {
  const int inputs = (2 * context_ + 1) * stage_.quantizer.view().width();
  for (const Record& segment : record.children("segments")) {
    segments_.emplace_back(segment, inputs, classes);
  }
}

Record SegmentSvm::save() const {
  std::vector<Record> segments;
  segments.reserve(segments_.size());
  for (const PairwiseSvms& segment : segments_) segments.push_back(segment.save());
  return Record("segment-svm")
      .set("stage", stage_.save())
      .set("candidates", candidates_)
      .set("context", context_)
      .set("segments", std::move(segments));
}

SegmentSvm::Ballot SegmentSvm::poll(const Pattern& pattern) const {
  const Quantizer::Reading reading = stage_.quantizer.read(pattern);
  Ballot ballot{.hmm_scores = stage_.hmms.scores(reading.encoding.symbols),
                .distortion = reading.encoding.distortion};
  ballot.candidates = top_indices(ballot.hmm_scores, candidates_);
  ballot.votes.resize(ballot.candidates.size());
  if (segments_.empty()) return ballot;
  const Matrix described = describe_segments(reading.frames, length(segments_), context_);
  for (int s = 0; s < described.rows(); ++s) {
    ++ballot.votes[duel_winner(segments_[s].margins(described.row(s), ballot.candidates))];
  }
  return ballot;
}

std::vector<float> SegmentSvm::score(const Pattern& pattern,
                                     std::span<const int> candidates) const {
  const Ballot ballot = poll(pattern);
  return absolute_scores(ballot.decisions(), ballot.hmm_scores, ballot.distortion, candidates);
}

std::shared_ptr<const SegmentSvm> train_segment_svm(const TrainingSet& set,
                                                    const DiscreteStageOptions& stage_options,
                                                    const SegmentSvmOptions& options, Random random,
                                                    Job& job) {
  const QuantizedSet quantized(set, stage_options, random.fork(0), job);
  DiscreteStage stage = quantized.train_stage(job);
  const int candidates = std::min(options.candidates, set.classes);
  std::vector<PairwiseSvms> segments;
  if (candidates > 1) {
    const auto sample = sample_by_class(set, support_per_class(set.classes), random.fork(1));
    const auto pairs = rival_pairs(stage.hmms, quantized, sample, job);
    for (const auto& examples :
         segment_examples(set, sample, stage.quantizer, options, random.fork(2), job)) {
      job.report("LS-SVMs", length(segments), options.segments);
      segments.emplace_back(examples, pairs, kernel_of(options), options.ridge, job);
    }
  }
  return std::make_shared<SegmentSvm>(std::move(stage), candidates, options.context,
                                      std::move(segments));
}

}  // namespace hymm
