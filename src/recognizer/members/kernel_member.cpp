#include "recognizer/members/kernel_member.h"

#include "core/half.h"
#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/packed.h"
#include "learners/principal_axes.h"

namespace hymm {
namespace {

constexpr int kEmbeddingBlock = 96;
constexpr int kEmbeddingSample = 1536;
constexpr int kLeastBasisPerClass = 2;

/// From a pattern to the kernel's input.
struct Embedding {
  ViewPointer view;
  std::vector<float> scales;   // empty for none
  kernels::PackedMatrix axes;  // empty for none

  int width() const { return axes.empty() ? view->width() : axes.cols(); }

  Matrix of_features(Matrix features) const {
    if (!scales.empty()) {
      kernels::standardize_rows(features, std::vector<float>(scales.size()), scales);
    }
    if (axes.empty()) return features;
    Matrix projected = Matrix::uninitialized(features.rows(), axes.cols());
    axes.multiply(features, projected);
    return projected;
  }

  /// A row for each of `count` patterns, whose features `features_of` gives.
  Matrix of_many(int count, const std::function<Matrix(int)>& features_of, Job& job) const {
    Matrix rows = Matrix::uninitialized(count, width());
    job.for_each("features", divide_up(count, kEmbeddingBlock), [&](int block) {
      const int first = block * kEmbeddingBlock;
      const int size = std::min(kEmbeddingBlock, count - first);
      Matrix features = Matrix::uninitialized(size, view->width());
      for (int i = 0; i < size; ++i) {
        std::ranges::copy(features_of(first + i).row(0), features.row(i).begin());
      }
      copy(of_features(std::move(features)), rows.view().row_range(first, size));
    });
    return rows;
  }
};

class KernelMember final : public Member {
 public:
  KernelMember(Embedding embedding, LsSvm machine)
      : embedding_(std::move(embedding)), machine_(std::move(machine)) {}

  std::vector<float> score(const Pattern& pattern, std::span<const int> candidates) const override {
    const Matrix inputs = embedding_.of_features(embedding_.view->of(pattern));
    return machine_.predict(inputs.row(0), candidates);
  }

  Record save() const override {
    Record record("kernel");
    record.set("view", embedding_.view->save()).set("machine", machine_.save());
    if (!embedding_.scales.empty()) record.set("scales", embedding_.scales);
    if (!embedding_.axes.empty()) record.set("axes", embedding_.axes.unpacked());
    return record;
  }

 private:
  Embedding embedding_;
  LsSvm machine_;
};

/// One row of training data. Copy 0 is the example itself.
struct KernelRow {
  int example = 0;
  int copy = 0;
};

/// The classes take turns, and each gives its examples before their copies. So any first part of
/// the rows is a fair sample.
std::vector<KernelRow> plan_rows(const TrainingSet& set, const KernelMemberOptions& options,
                                 Random random) {
  std::vector<std::vector<int>> classes = set.by_class();
  const int share = divide_up(options.rows, set.classes);
  const int most_copies = options.augmenter ? options.most_copies : 0;
  for (std::vector<int>& examples : classes) random.shuffle(examples);
  std::vector<KernelRow> rows;
  for (int turn = 0; !classes.empty(); ++turn) {
    std::erase_if(classes, [&](const std::vector<int>& examples) {
      const int count = length(examples);
      return turn >= std::clamp(share, count, count * (1 + most_copies));
    });
    for (const std::vector<int>& examples : classes) {
      rows.push_back({examples[turn % length(examples)], turn / length(examples)});
    }
  }
  return rows;
}

/// `sample` holds features of typical rows.
void fit_embedding(Embedding& embedding, Matrix sample, const KernelMemberOptions& options,
                   Random random, Job& job) {
  if (options.standardize) {
    ColumnMoments moments;
    moments.add(sample);
    const std::vector<float> variances = moments.variances();
    const double floor = 1e-3 * mean(variances) + 1e-30;
    for (const float variance : variances) {
      embedding.scales.push_back(1 / std::sqrt(variance + floor));
    }
    sample = embedding.of_features(std::move(sample));
  }
  if (options.components > 0 && options.components < std::min(sample.rows(), sample.cols())) {
    Matrix axes = principal_axes(sample, options.components, random, job);
    round_to_half(axes.values());
    embedding.axes = kernels::PackedMatrix(axes);
  }
}

/// Each class against the rest, and all classes count alike.
LsSvmFit fit_classes(const TrainingSet& set, std::span<const KernelRow> rows, MatrixView inputs,
                     const KernelMemberOptions& options, Job& job) {
  std::vector<int> sizes(set.classes);
  for (const KernelRow& row : rows) ++sizes[set.labels[row.example]];
  Matrix targets(inputs.rows, set.classes);
  std::vector<float> weights(rows.size());
  std::vector<int> folds(rows.size(), TrainingSet::kNoFold);
  for (int i = 0; i < inputs.rows; ++i) {
    const int label = set.labels[rows[i].example];
    targets(i, label) = 1;
    weights[i] = static_cast<float>(inputs.rows) / (set.classes * sizes[label]);
    if (set.fold_count > 0) folds[i] = set.folds[rows[i].example];
  }
  const Kernel type = options.kernel.type;
  const int basis_size = std::max(options.basis_size, kLeastBasisPerClass * set.classes);
  return fit_ls_svm({inputs, targets, weights, folds, set.fold_count, indices(basis_size)},
                    {.kernel = options.kernel,
                     .ridge = options.ridge,
                     .bias = type == Kernel::linear || type == Kernel::polynomial,
                     .basis_size = basis_size},
                    job);
}

std::vector<std::vector<float>> score_probes(const TrainingSet& set, const Embedding& embedding,
                                             const LsSvmFit& fit, Job& job) {
  const Matrix inputs = embedding.of_many(
      length(set.probes), [&](int i) { return embedding.view->of(set.probes[i].pattern); }, job);
  std::vector<std::vector<float>> scores(set.probes.size());
  job.for_each(set.fold_count, [&](int fold) {
    std::vector<int> probes = indices(length(set.probes));
    std::erase_if(probes, [&](int i) { return set.probes[i].fold != fold; });
    const Matrix outputs = fit.without_fold[fold].predict(select_rows(inputs, probes));
    for (int i = 0; i < length(probes); ++i) {
      scores[probes[i]].assign(outputs.row(i).begin(), outputs.row(i).end());
    }
  });
  return scores;
}

TrainedMember train_kernel_member(const KernelMemberOptions& options, const TrainingSet& set,
                                  Random random, Job& job) {
  const std::vector<KernelRow> rows = plan_rows(set, options, random.fork(0));
  const auto features_of = [&](int i) {
    const Pattern& pattern = set.patterns[rows[i].example];
    if (rows[i].copy == 0) return options.view->of(pattern);
    Random variation = random.fork(1).fork(i);
    return options.view->of(options.augmenter->vary(pattern, variation).pattern);
  };

  Embedding embedding{options.view};
  Matrix sample = embedding.of_many(std::min(length(rows), kEmbeddingSample), features_of, job);
  fit_embedding(embedding, sample, options, random.fork(2), job);
  const Matrix inputs = embedding.of_many(
      length(rows),
      [&](int i) { return i < sample.rows() ? Matrix(as_row(sample.row(i))) : features_of(i); },
      job);
  sample = {};  // wide features make it tens of megabytes

  LsSvmFit fit = fit_classes(set, rows, inputs, options, job);
  std::vector<std::vector<float>> probe_scores = score_probes(set, embedding, fit, job);
  return {std::make_shared<KernelMember>(std::move(embedding), std::move(fit.machine)),
          std::move(probe_scores)};
}

}  // namespace

MemberTrainer kernel_member(KernelMemberOptions options) {
  return [options = std::move(options)](const TrainingSet& set, Random random, Job& job) {
    return train_kernel_member(options, set, random, job);
  };
}

MemberPointer load_kernel_member(const Record& record, int classes) {
  Embedding embedding{load_view(record.child("view"))};
  const int features = embedding.view->width();
  if (record.has("scales")) embedding.scales = record.floats("scales", features);
  if (record.has("axes")) embedding.axes = kernels::PackedMatrix(record.matrix("axes", features));
  LsSvm machine(record.child("machine"));
  check_loaded(machine.inputs() == embedding.width() && machine.outputs() == classes,
               "the LS-SVM fits its features and the classes");
  return std::make_shared<KernelMember>(std::move(embedding), std::move(machine));
}

}  // namespace hymm
