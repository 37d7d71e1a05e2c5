#include "hmm/codebook.h"

#include <limits>

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm {

Codebook::Codebook(MatrixView frames, const CodebookOptions& options, Random random)
    : codewords_(options.algorithm == CodebookOptions::Algorithm::lbg
                     ? kernels::lbg(frames, options.codewords)
                     : kernels::k_means(frames, options.codewords, random)) {}

Codebook::Codebook(const Record& record, int width)
    : codewords_(record.matrix("codewords", Record::kAny, width)) {}

Record Codebook::save() const { return Record("codebook").set("codewords", codewords_.rows()); }

Codebook::Encoding Codebook::encode(MatrixView frames) const {
  kernels::Assignment found = codewords_.assign(frames);
  return {std::move(found.nearest), static_cast<float>(mean(found.distances) / frames.cols)};
}

Matrix Codebook::confusions() const {
  constexpr float kFalloff = 2;  // the nearest other codeword gets e^-2 of the weight
  const Matrix words = codewords_.rows();
  const Matrix dots = kernels::product(words, kernels::transposed(words));
  Matrix result(size(), size());
  for (int i = 0; i < size(); ++i) {
    float spacing = std::numeric_limits<float>::max();  // squared, to the nearest other codeword
    for (int j = 0; j < size(); ++j) {
      result(i, j) = std::max(0.0F, dots(i, i) + dots(j, j) - 2 * dots(i, j));
      if (j != i) spacing = std::min(spacing, result(i, j));
    }
    kernels::scale_in_place(result.row(i), -kFalloff / std::max(spacing, 1e-6F));
    kernels::softmax_in_place(result.row(i));
  }
  return result;
}

}  // namespace hymm
