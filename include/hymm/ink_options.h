#pragma once

#include "hymm/settings.h"

namespace hymm {

/// How pictures of characters and signatures are normalised.
struct InkOptions {
  /// Make characters upright and signatures level. Turn it off when classes differ only in slant.
  bool straighten = true;
  /// Redraw the strokes from their skeleton, with an even pen.
  bool thin = false;

  void add_to(Settings& settings) {
    settings.section("Pictures");
    settings.add("straighten", straighten, "make characters upright and signatures level");
    settings.add("thin", thin, "redraw strokes from their skeleton");
  }
};

}  // namespace hymm
