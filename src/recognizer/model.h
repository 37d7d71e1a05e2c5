#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "frontend/front_end.h"
#include "hymm/recognizer.h"
#include "recognizer/fusion.h"
#include "recognizer/member.h"
#include "recognizer/verification.h"

namespace hymm {

/// Everything that a Recognizer knows.
struct Model {
  struct NamedMember {
    std::string name;
    MemberPointer member;
  };

  Method method;
  FrontEndPointer front_end;
  std::vector<std::string> classes;
  /// Whether the members know one more class, the last: the examples labelled `_unknown_`.
  bool has_unknown_class;
  std::vector<NamedMember> members;
  Fusion fusion;
  Verifier verifier;
  std::vector<int> fingerprints;  ///< see `knows`

  static Model load(const Record& record);
  Record save() const;

  int member_classes() const;
  /// `caution` is as in Fusion::decide.
  Answer recognize(const Pattern& pattern, float caution = 0) const;
  Verdict verify(const Pattern& pattern, int claim, std::optional<double> threshold) const;

  /// Whether this pattern was among the training examples.
  bool knows(const Pattern& pattern) const;
  static std::vector<int> fingerprints_of(std::span<const Pattern> patterns);
};

std::uint64_t content_hash(const Pattern& pattern);

}  // namespace hymm
