#include "hymm/options.h"

#include <limits>

#include "core/limits.h"

namespace hymm {
namespace {

const std::vector<std::string>& method_names() {
  static const std::vector<std::string> kNames = {"auto", "hmm", "segment-svm", "committee"};
  return kNames;
}

const std::vector<std::string>& input_names() {
  static const std::vector<std::string> kNames = {"auto",      "speech", "character",
                                                  "signature", "series", "pen"};
  return kNames;
}

void add_speech_settings(SpeechOptions& speech, Settings& settings) {
  settings.section("Speech");
  settings.add("filters", speech.filters, {"auto", "mel", "slaney", "none"},
               "The filter bank; slaney has 13 linear and 27 logarithmic filters");
  settings.add("cepstra", speech.cepstra, {"mfcc", "lpc"}, "What the HMMs read");
  settings.add("coefficients", speech.coefficients, 2, 40, "Cepstral coefficients of a frame");
  settings.add("deltas", speech.deltas, -1, 3, "Orders of differences; -1: as the method prefers");
}

void add_hmm_settings(HmmOptions& hmm, Settings& settings) {
  settings.section("HMMs (0: sized to the method and the data)");
  settings.add("states", hmm.states, 0, limits::kStates, "States of each class's HMM");
  settings.add("mixtures", hmm.mixtures, 0, limits::kMixtures, "Gaussians of each state");
  settings.add("iterations", hmm.iterations, 0, 1000, "Re-estimations at each mixture size");
  settings.add("topology", hmm.topology, {"left-to-right", "ergodic"}, "How states connect");
  settings.add("skips", hmm.skips, "Whether a left-to-right path may jump over a state");
  settings.add("training", hmm.training, {"baum-welch", "viterbi"}, "All paths, or the best");
  settings.add("scoring", hmm.scoring, {"viterbi", "forward"}, "The best path, or all");
}

}  // namespace

std::string_view name_of(Method method) { return method_names().at(static_cast<int>(method)); }

std::string_view name_of(InputKind kind) { return input_names().at(static_cast<int>(kind)); }

Settings TrainOptions::settings() {
  Settings settings;
  settings.section("Training");
  settings.add("method", method, method_names(), "The recognizer to build");
  settings.add("input", input, input_names(), "The kind of input; only pen must be named");
  settings.add("seed", seed, 0, std::numeric_limits<int>::max(), "Seeds every random choice");
  settings.add("give-up", give_up, 0, 0.5,
               "The share of real inputs that may be refused so that unknown ones are");
  settings.add("effort", effort, 0.01, 100, "Scales the training work of the default method");
  settings.add("calibrate", calibrate, "Hold examples out to learn confidences and thresholds");
  settings.add("skip-bad-files", skip_bad_files, "Go on without files that cannot be read");
  add_speech_settings(speech, settings);
  ink.add_to(settings);
  add_hmm_settings(hmm, settings);
  papers.add_to(settings);
  return settings;
}

}  // namespace hymm
