// The settings of the two published methods (docs/papers.md). Defaults are the papers' own where
// they give one. Sizes shrink when the data is too small for them.
#pragma once

#include <vector>

#include "hymm/settings.h"

namespace hymm {

/// The vector quantiser in front of the discrete HMMs. HmmOptions shapes the HMMs themselves.
struct CodebookOptions {
  enum class Algorithm { lbg, k_means };

  int codewords = 64;
  Algorithm algorithm = Algorithm::lbg;
};

/// Hejazi, Kazemi and Ghaemmaghami.
struct SegmentSvmOptions {
  enum class Kernel { exponential, gaussian, linear, polynomial };

  static constexpr int kMostCandidates = 16;
  static constexpr int kMostContext = 8;

  int candidates = 3;  ///< 1 leaves the answer to the HMMs
  int segments = 13;
  int context = 0;  ///< neighbours on each side that a segment's machines also see
  int copies = 2;   ///< of each example, with its ends shifted, while the machines have room
  Kernel kernel = Kernel::exponential;
  double kernel_width = 1;  ///< in typical distances between two segments
  int degree = 3;           ///< of the polynomial kernel
  double ridge = 0.1;       ///< 1 / gamma
};

/// Ferrer, Alonso, Travieso and Figueiras-Vidal.
struct CommitteeOptions {
  enum class Member {
    hmm,   ///< the HMMs' own scores
    mlp,   ///< all classes in one net
    ocon,  ///< one class, one net
    rbf,
    gmdh,
  };
  enum class Inputs {
    automatic,  ///< per state, unless there are very many states
    per_model,
    per_state,
  };
  enum class Training {
    standard,    ///< HMMs and networks learn from the same examples
    corrective,  ///< the HMMs learn from `hmm_share` of them, so the networks see their mistakes
    k_fold,      ///< the networks see each example as scored by HMMs that never saw it
  };
  /// Each ranks a class's outputs over the members, and sums some of them.
  enum class Combiner {
    no_seg,          ///< the best
    sum_seg,         ///< all
    top1_seg,        ///< the first, which is the best
    top_n_seg,       ///< the first `top_n`
    top_seg_m_to_n,  ///< those ranked `top_m` to `top_n`
  };

  /// Empty means HMM, MLP and RBF, and for signatures HMM and RBF.
  std::vector<Member> members;
  Inputs inputs = Inputs::automatic;
  Training training = Training::corrective;
  double hmm_share = 0.5;
  int folds = 4;
  Combiner combiner = Combiner::top_n_seg;
  int top_m = 2;
  int top_n = 2;

  int hidden_units = 0;     ///< 0: 75 for speech, else 80
  int basis_functions = 0;  ///< 0: 100 for signatures, else 256, and at least one a class
  int epochs = 200;         ///< at most
  double validation_share = 0.15;
  bool active_selection = true;
};

struct PaperOptions {
  CodebookOptions codebook;
  SegmentSvmOptions segment_svm;
  CommitteeOptions committee;

  void add_to(Settings& settings);
};

/// "hmm", "mlp", "ocon", "rbf" or "gmdh".
std::string_view name_of(CommitteeOptions::Member member);

}  // namespace hymm
