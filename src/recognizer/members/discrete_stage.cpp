#include "recognizer/members/discrete_stage.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"

namespace hymm {
namespace {

/// Enough frames to place the codewords, from all classes and spread over many examples.
Matrix sample_frames(const TrainingSet& set, const DiscreteStageOptions& options, Random random,
                     Job& job) {
  constexpr int kExamples = 1'000;
  constexpr int kFramesPerCodeword = 400;
  std::vector<int> sample;
  for (const auto& own : sample_by_class(set, divide_up(kExamples, set.classes), random.fork(0))) {
    sample.insert(sample.end(), own.begin(), own.end());
  }
  const int each = divide_up(kFramesPerCodeword * options.codebook.codewords, length(sample));
  std::vector<Matrix> parts(sample.size());
  job.for_each("codebook", length(sample), [&](int i) {
    const Matrix frames = options.view->of(set.patterns[sample[i]]);
    std::vector<int> rows = random.fork(1 + i).permutation(frames.rows());
    rows.resize(std::min(frames.rows(), each));
    parts[i] = select_rows(frames, rows);
  });
  return stack_rows(parts);
}

}  // namespace

std::vector<std::vector<int>> sample_by_class(const TrainingSet& set, int per_class,
                                              Random random) {
  std::vector<std::vector<int>> classes = set.by_class();
  for (std::vector<int>& examples : classes) {
    random.shuffle(examples);
    examples.resize(std::min(length(examples), per_class));
  }
  return classes;
}

Quantizer Quantizer::train(const TrainingSet& set, const DiscreteStageOptions& options,
                           Random random, Job& job) {
  constexpr int kLeastFramesPerCodeword = 4;
  Matrix frames = sample_frames(set, options, random.fork(0), job);
  ColumnMoments moments;
  moments.add(frames);
  const Standardizer standardizer(moments);
  standardizer.apply(frames);
  CodebookOptions codebook = options.codebook;
  codebook.codewords =
      std::min(codebook.codewords, divide_up(frames.rows(), kLeastFramesPerCodeword));
  return {options.view, standardizer, Codebook(frames, codebook, random.fork(1))};
}

Quantizer::Quantizer(ViewPointer view, Standardizer standardizer, Codebook codebook)
    : view_(std::move(view)),
      standardizer_(std::move(standardizer)),
      codebook_(std::move(codebook)) {}

Quantizer::Quantizer(const Record& record)
    : view_(load_view(record.child("view"))),
      standardizer_(record.child("standardizer"), view_->width()),
      codebook_(record.child("codebook"), view_->width()) {}

Record Quantizer::save() const {
  return Record("quantizer")
      .set("view", view_->save())
      .set("standardizer", standardizer_.save())
      .set("codebook", codebook_.save());
}

Quantizer::Reading Quantizer::read(const Pattern& pattern) const {
  Matrix frames = view_->of(pattern);
  standardizer_.apply(frames);
  Codebook::Encoding encoding = codebook_.encode(frames);
  return {std::move(frames), std::move(encoding)};
}

DiscreteStage DiscreteStage::load(const Record& record, int classes) {
  const Quantizer quantizer(record.child("quantizer"));
  return {quantizer, DiscreteBank(record.child("hmms"), classes, quantizer.codebook().size())};
}

Record DiscreteStage::save() const {
  return Record("discrete-stage").set("quantizer", quantizer.save()).set("hmms", hmms.save());
}

StatePath DiscreteStage::align(const Pattern& pattern, int label) const {
  return {quantizer.view().of(pattern),
          hmms.align(quantizer.read(pattern).encoding.symbols, label)};
}

QuantizedSet::QuantizedSet(const TrainingSet& set, const DiscreteStageOptions& options,
                           Random random, Job& job)
    : set_(set),
      quantizer_(Quantizer::train(set, options, random, job)),
      hmm_(options.hmm),
      symbols_(set.size()) {
  std::vector<int> lengths(set.size());
  job.for_each("quantising", set.size(), [&](int i) {
    symbols_[i] = quantizer_.read(set.patterns[i]).encoding.symbols;
    lengths[i] = length(symbols_[i]);
  });
  if (hmm_.states == 0) hmm_.states = std::min(options.usual_states, quantile(lengths, 0.5));
}

DiscreteBank QuantizedSet::train_hmms(std::span<const int> examples, Job& job) const {
  std::vector<std::vector<Symbols>> sequences(set_.classes);
  for (const int i : examples) sequences[set_.labels[i]].push_back(symbols_[i]);
  return {sequences, quantizer_.codebook(), hmm_, job};
}

DiscreteStage QuantizedSet::train_stage(Job& job) const {
  return {quantizer_, train_hmms(indices(set_.size()), job)};
}

std::vector<float> absolute_scores(std::span<const float> decisions,
                                   std::span<const float> hmm_scores, float distortion,
                                   std::span<const int> candidates) {
  constexpr float kFitWeight = 0.5F;
  constexpr float kLeastDistortion = 0.05F;
  const float log_distortion = std::log(std::min(1e30F, distortion + kLeastDistortion));
  const float fit = kFitWeight * (kernels::maximum(hmm_scores) - log_distortion);
  std::vector<float> scores;
  scores.reserve(candidates.size());
  for (const int c : candidates) scores.push_back(decisions[c] + fit);
  return scores;
}

}  // namespace hymm
