#pragma once

#include "learners/classifier.h"

namespace hymm {

/// One class, one net: each net has a single output, and tells its class from all the others.
class NetPerClass final : public Classifier {
 public:
  /// Gets examples with one class; those of the others are labelled LabelledRows::kNone.
  using Trainer = std::function<ClassifierPointer(const LabelledRows&, Random)>;

  /// With many classes each net sees a bounded sample of the others, its nearest rivals among it.
  NetPerClass(const LabelledRows& examples, const Trainer& train, Random random, Job& job);
  NetPerClass(const Record& record, int inputs, int classes);
  Record save() const override;

  Matrix outputs(MatrixView inputs) const override;

 private:
  std::vector<ClassifierPointer> nets_;
};

}  // namespace hymm
