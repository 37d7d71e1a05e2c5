// The first stage of both papers' methods: frames, a codebook, and a discrete HMM per class.
#pragma once

#include <span>
#include <vector>

#include "frontend/standardizer.h"
#include "hmm/discrete_bank.h"
#include "recognizer/member.h"

namespace hymm {

struct DiscreteStageOptions {
  ViewPointer view;
  CodebookOptions codebook;
  HmmOptions hmm;
  /// Serves where `hmm.states` is 0, if a typical example has that many steps.
  int usual_states = 10;
};

/// Up to `per_class` examples of each class, at random.
std::vector<std::vector<int>> sample_by_class(const TrainingSet& set, int per_class, Random random);

/// Turns patterns into standardised frames, and those into codewords.
class Quantizer {
 public:
  struct Reading {
    Matrix frames;
    Codebook::Encoding encoding;
  };

  static Quantizer train(const TrainingSet& set, const DiscreteStageOptions& options, Random random,
                         Job& job);
  explicit Quantizer(const Record& record);
  Record save() const;

  const View& view() const { return *view_; }
  const Codebook& codebook() const { return codebook_; }
  Reading read(const Pattern& pattern) const;

 private:
  Quantizer(ViewPointer view, Standardizer standardizer, Codebook codebook);

  ViewPointer view_;
  Standardizer standardizer_;
  Codebook codebook_;
};

struct DiscreteStage {
  static DiscreteStage load(const Record& record, int classes);
  Record save() const;
  StatePath align(const Pattern& pattern, int label) const;

  Quantizer quantizer;
  DiscreteBank hmms;
};

/// A training set as symbols, from any part of which HMMs can be trained.
class QuantizedSet {
 public:
  /// `set` must outlive this.
  QuantizedSet(const TrainingSet& set, const DiscreteStageOptions& options, Random random,
               Job& job);

  const Quantizer& quantizer() const { return quantizer_; }
  const Symbols& symbols(int example) const { return symbols_[example]; }
  /// `examples` must include one of each class.
  DiscreteBank train_hmms(std::span<const int> examples, Job& job) const;
  /// With HMMs from every example.
  DiscreteStage train_stage(Job& job) const;

 private:
  const TrainingSet& set_;
  Quantizer quantizer_;
  HmmOptions hmm_;
  std::vector<Symbols> symbols_;
};

/// The scores of Member::score. Votes and normalised outputs only compare classes, so each gains
/// the same amount for how well the codebook and the best HMM fit, which tells unknown input.
std::vector<float> absolute_scores(std::span<const float> decisions,
                                   std::span<const float> hmm_scores, float distortion,
                                   std::span<const int> candidates);

}  // namespace hymm
