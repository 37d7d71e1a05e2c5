#pragma once

#include <vector>

#include "core/random.h"
#include "core/record.h"
#include "hymm/paper_options.h"
#include "kernels/k_means.h"

namespace hymm {

/// A sequence of codeword numbers.
using Symbols = std::vector<int>;

/// A vector quantiser. Distances are Euclidean, so the columns should be on one scale.
class Codebook {
 public:
  struct Encoding {
    Symbols symbols;
    float distortion = 0;  ///< the mean squared error per value
  };

  /// It has fewer codewords than asked for if there are fewer distinct frames.
  Codebook(MatrixView frames, const CodebookOptions& options, Random random);
  Codebook(const Record& record, int width);
  Record save() const;

  int size() const { return codewords_.count(); }
  Encoding encode(MatrixView frames) const;
  /// (i, j): the chance that a frame much like those of codeword i falls to j. Rows sum to one.
  Matrix confusions() const;

 private:
  kernels::Centres codewords_;
};

}  // namespace hymm
