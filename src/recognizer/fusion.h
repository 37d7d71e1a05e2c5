// From members' scores to an answer: a cascade of calibrated, weighted sums.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "recognizer/evidence.h"
#include "recognizer/familiarity.h"

namespace hymm {

struct Decision {
  int best = 0;
  std::vector<double> probabilities;  ///< given that the input is of some class
  double probability_known = 1;
  bool accepted = true;
};

/// The scores that a member gives to some candidates.
using AskMember = std::function<std::vector<float>(int member, std::span<const int> candidates)>;

/// Stage k sums the first k + 1 members. It answers if its margin and its fit are beyond doubt,
/// and otherwise hands its leading candidates on: Hejazi's top three, made adaptive.
class Fusion {
 public:
  /// `by_group`: whether the probes come from groups that were held out whole.
  Fusion(std::span<const Evidence> evidence, std::span<const Probe> probes, double give_up,
         bool by_group = false);
  Fusion(const Record& record, int members);
  Record save() const;

  /// `caution` raises the fit that is needed to accept, where fits spread by about 1.
  Decision decide(int classes, const AskMember& ask, float caution = 0) const;
  /// Whether the input is likely of some class, but it is not clear of which.
  bool in_doubt(const Decision& decision) const;
  /// The probabilities of the first stage that has a clear leader, however ill the input fits.
  std::vector<double> glance(int classes, const AskMember& ask) const;
  /// A member's share of the last stage, with each weight measured against its role's.
  double share_of(int member) const;

 private:
  struct Stage {
    int member = 0;  ///< the one that it adds
    std::vector<float> weights;
    std::vector<float> fit_weights;
    float margin_weight = 0;  ///< of the margin in the fit
    float decisive_margin = 0;
    Familiarity familiarity{{}, 0};
  };

  struct Reading {
    std::vector<float> fused;
    int best = 0;
    float margin = 0;  ///< in nats, over the runner-up
    float fit = 0;
  };

  static Reading read(const Stage& stage, std::span<const std::vector<float>> scores);
  Decision cascade(int classes, const AskMember& ask, float caution, float enough_margin) const;
  void calibrate(std::span<const Evidence* const> members, std::span<const Probe> probes,
                 double give_up, bool by_group);
  std::vector<int> shortlist(const Reading& reading) const;

  std::vector<Stage> stages_;
  std::vector<float> shares_;
  int shortlist_size_ = 8;
  float shortlist_margin_ = 14;
  double sure_probability_ = 0.9;
  double hopeless_probability_ = 0.3;  ///< of being of any class
  float glance_margin_ = 2;
};

}  // namespace hymm
