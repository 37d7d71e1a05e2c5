#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hymm/data.h"
#include "hymm/options.h"
#include "hymm/run.h"
#include "hymm/signal.h"

namespace hymm {

struct Model;

struct Answer {
  std::string best;   ///< the most likely class
  std::string label;  ///< the same, or empty when the input is refused as unknown
  /// The probability that `best` is right, allowing for "none of these".
  double confidence = 0;
  /// Per class, in the order of Recognizer::classes, given that the input is one of them.
  std::vector<double> probabilities;
};

struct Verdict {
  bool accepted = false;
  double score = 0;  ///< higher is more likely genuine, on one scale for all classes
};

struct MemberShare {
  std::string name;
  double share = 0;  ///< in the fusion; 0 for a member that only verifies
};

/// What one member of a recognizer would answer alone.
struct MemberOpinion {
  std::string member;
  double weight = 0;  ///< its share in the fusion
  std::string best;
};

/// A trained model. It never changes, so threads may share it, and copies are cheap.
class Recognizer {
 public:
  explicit Recognizer(std::shared_ptr<const Model> model) : model_(std::move(model)) {}

  /// Checks the whole file, and throws Error if anything is amiss.
  static Recognizer load(const std::filesystem::path& path);
  static Recognizer from_bytes(std::string_view bytes);
  /// Replaces `path` in one step. Refuses to replace a file that is not a model.
  void save(const std::filesystem::path& path) const;
  std::string to_bytes() const;

  /// In byte order.
  const std::vector<std::string>& classes() const;
  InputKind input() const;
  Method method() const;
  /// In the order that they are asked.
  std::vector<MemberShare> members() const;
  /// Every stage with its parameters, as JSON; tensors appear as their shapes.
  std::string describe() const;

  Answer recognize(const Signal& signal) const;
  /// Is this a genuine example of the class `claim`? `threshold` replaces the model's own.
  Verdict verify(const Signal& signal, std::string_view claim,
                 std::optional<double> threshold = {}) const;
  std::vector<MemberOpinion> opinions(const Signal& signal) const;
  /// Whether this very signal was among the training examples.
  bool trained_on(const Signal& signal) const;
  /// A PNG picture of what the front end saw, and how the best class's HMM aligned it.
  std::string picture(const Signal& signal) const;

  /// For the library's own use.
  const Model& model() const { return *model_; }

 private:
  std::shared_ptr<const Model> model_;
};

/// Throws Error now if Recognizer::save would refuse `path`, to spare a training run.
void check_model_destination(const std::filesystem::path& path);

/// The version of the library, as "major.minor.patch".
std::string_view version();

}  // namespace hymm
