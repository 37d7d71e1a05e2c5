#pragma once

#include <string_view>
#include <vector>

#include "hymm/ink_options.h"
#include "hymm/paper_options.h"
#include "hymm/settings.h"
#include "hymm/signal.h"

namespace hymm {

enum class Method { automatic, hmm, segment_svm, committee };
enum class InputKind { automatic, speech, character, signature, series, pen };

/// The words of the command line: "auto", "segment-svm", "speech" and so on.
std::string_view name_of(Method method);
std::string_view name_of(InputKind kind);

/// `automatic` in these and other options leaves the choice to the method.
struct SpeechOptions {
  enum class Filters {
    automatic,
    mel,     ///< evenly spaced on the mel scale
    slaney,  ///< 13 linear and 27 logarithmic ones, less those past half the sample rate
    none,    ///< the power spectrum itself
  };
  enum class Cepstra { mfcc, lpc };

  Filters filters = Filters::automatic;
  Cepstra cepstra = Cepstra::mfcc;
  int coefficients = 13;
  int deltas = -1;  ///< orders of differences; -1 leaves it to the method
};

/// How HMMs are shaped and trained. A size of 0 follows from the method and the data.
struct HmmOptions {
  enum class Topology { left_to_right, ergodic };
  enum class Training { baum_welch, viterbi };
  enum class Scoring { viterbi, forward };

  int states = 0;
  int mixtures = 0;
  int iterations = 0;
  Topology topology = Topology::left_to_right;
  bool skips = true;  ///< whether a left-to-right path may jump over a state
  Training training = Training::baum_welch;
  Scoring scoring = Scoring::viterbi;
};

struct TrainOptions {
  Method method = Method::automatic;
  InputKind input = InputKind::automatic;
  int seed = 0;
  /// The share of real inputs that may be refused so that unknown ones are. 0 refuses only blanks.
  double give_up = 0.07;
  /// Scales the default method's training work: its network's steps and its varied copies.
  double effort = 1;
  /// Hold examples out to learn confidences and thresholds. Without, only `best` is meaningful.
  bool calibrate = true;
  /// Go on without files that cannot be read, where otherwise training refuses to start.
  bool skip_bad_files = false;
  /// Recordings of the place of use, which the default method mixes into its speech examples.
  std::vector<Audio> noise;

  SpeechOptions speech;
  InkOptions ink;
  HmmOptions hmm;
  PaperOptions papers;

  /// Every field above but `noise`, by name.
  Settings settings();
};

}  // namespace hymm
