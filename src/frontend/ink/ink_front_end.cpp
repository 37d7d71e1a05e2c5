#include "frontend/ink/ink_front_end.h"

#include "core/fail.h"
#include "core/numeric.h"
#include "frontend/ink/canvas.h"
#include "frontend/ink/contour_view.h"
#include "frontend/ink/direction_view.h"

namespace hymm {
namespace {

constexpr Canvas kCharacterCanvas{.rows = 32,
                                  .cols = 32,
                                  .shear = Canvas::Shear::slant,
                                  .deviations = 4.6F,
                                  .proportion = 0.5F,
                                  .pen = 2.2F};
constexpr Canvas kSignatureCanvas{.rows = 48,
                                  .cols = 128,
                                  .shear = Canvas::Shear::baseline,
                                  .deviations = 4.6F,
                                  .proportion = 0,
                                  .pen = 1.5F};

class InkFrontEnd final : public FrontEnd {
 public:
  InkFrontEnd(bool signature, const Canvas& canvas) : signature_(signature), canvas_(canvas) {}

  InputKind kind() const override {
    return signature_ ? InputKind::signature : InputKind::character;
  }

  Pattern extract(const Signal& signal) const override {
    const Image* image = std::get_if<Image>(&signal);
    if (image == nullptr) fail("this is {}, but the model reads pictures", describe_kind(signal));
    const Ink ink = find_ink(*image);
    if (ink.runs.empty()) {
      Pattern nothing = placeholder();
      nothing.blank = true;
      return nothing;
    }
    return {canvas_.draw(ink, InkShape(ink))};
  }

  Pattern placeholder() const override { return {Matrix(canvas_.rows, canvas_.cols)}; }

  ViewPointer sequence_view(std::span<const Pattern> /*training*/,
                            const TrainOptions& /*options*/) const override {
    return signature_ ? std::make_shared<ContourView>(ContourView::Sweep::rightward, 4)
                      : std::make_shared<ContourView>(ContourView::Sweep::downward, 1.2F);
  }

  Record save() const override {
    Record record("ink");
    record.set("signature", signature_ ? 1 : 0).set("canvas", canvas_.save());
    return record;
  }

 private:
  bool signature_;
  Canvas canvas_;
};

/// A numeral's strokes are about six times as long as its radius; a name's, twelve.
bool looks_like_signature(const Ink& ink) {
  const InkShape shape(ink);
  const bool wide = shape.xx > 4 * shape.yy;
  return ink.outline / 2 > (wide ? 6 : 9) * shape.radius();
}

bool holds_signatures(SignalSample sample) {
  int lead = 0;
  for (const auto& signal : sample) {
    const Ink ink = find_ink(std::get<Image>(*signal));
    if (!ink.runs.empty()) lead += looks_like_signature(ink) ? 1 : -1;
  }
  return lead > 0;
}

}  // namespace

FrontEndPointer make_ink_front_end(SignalSample sample, const TrainOptions& options) {
  const bool signature = options.input == InputKind::automatic
                             ? holds_signatures(sample)
                             : options.input == InputKind::signature;
  Canvas canvas = signature ? kSignatureCanvas : kCharacterCanvas;
  canvas.thin = options.ink.thin;
  if (!options.ink.straighten) canvas.shear = Canvas::Shear::none;
  return std::make_shared<InkFrontEnd>(signature, canvas);
}

FrontEndPointer load_ink_front_end(const Record& record) {
  return std::make_shared<InkFrontEnd>(record.flag("signature"),
                                       Canvas::load(record.child("canvas")));
}

ViewPointer load_ink_view(const Record& record) {
  if (record.type() == "ink-contour") return std::make_shared<ContourView>(record);
  check_loaded(record.type() == "ink-directions", "each view is of a known type");
  return std::make_shared<DirectionView>(record);
}

}  // namespace hymm
