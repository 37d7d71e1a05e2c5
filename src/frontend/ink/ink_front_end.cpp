#include "frontend/ink/ink_front_end.h"

#include <optional>

#include "core/fail.h"
#include "core/numeric.h"
#include "frontend/ink/bend_view.h"
#include "frontend/ink/canvas.h"
#include "frontend/ink/contour_view.h"
#include "frontend/ink/direction_view.h"
#include "frontend/ink/texture.h"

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
                                  .proportion = 0.5F,
                                  .pen = 1.5F};

/// The pattern's traits, as one row.
class TextureView final : public View {
 public:
  explicit TextureView(int width) : width_(width) {}

  int width() const override { return width_; }

  Matrix of(const Pattern& pattern) const override {
    check_loaded(width_ == length(pattern.traits), "a texture that the front end measures");
    return Matrix(as_row(pattern.traits));
  }

  Record save() const override {
    Record record("ink-texture");
    record.set("width", width_);
    return record;
  }

 private:
  int width_;
};

class InkFrontEnd final : public FrontEnd {
 public:
  /// Signatures have a texture, and characters none.
  InkFrontEnd(const Canvas& canvas, std::optional<StrokeTexture> texture)
      : canvas_(canvas), texture_(texture) {}

  InputKind kind() const override { return texture_ ? InputKind::signature : InputKind::character; }

  Pattern extract(const Signal& signal) const override {
    const Ink ink = find_ink(signal_as<Image>(signal));
    if (ink.runs.empty()) {
      Pattern nothing = placeholder();
      nothing.blank = true;
      return nothing;
    }
    Pattern pattern{canvas_.draw(ink, InkShape(ink))};
    if (texture_) pattern.traits = texture_->of(ink);
    return pattern;
  }

  Pattern placeholder() const override {
    return {Matrix(canvas_.rows, canvas_.cols),
            std::vector<float>(texture_ ? texture_->width() : 0)};
  }

  ViewPointer sequence_view(std::span<const Pattern> /*training*/,
                            const TrainOptions& /*options*/) const override {
    return texture_ ? std::make_shared<ContourView>(ContourView::Sweep::rightward, 4)
                    : std::make_shared<ContourView>(ContourView::Sweep::downward, 1.2F);
  }

  Record save() const override {
    Record record("ink");
    record.set("canvas", canvas_.save());
    if (texture_) record.set("texture", texture_->save());
    return record;
  }

 private:
  Canvas canvas_;
  std::optional<StrokeTexture> texture_;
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
  return std::make_shared<InkFrontEnd>(canvas,
                                       signature ? std::optional(StrokeTexture{}) : std::nullopt);
}

FrontEndPointer load_ink_front_end(const Record& record) {
  std::optional<StrokeTexture> texture;
  if (record.has("texture")) texture = StrokeTexture::load(record.child("texture"));
  return std::make_shared<InkFrontEnd>(Canvas::load(record.child("canvas")), texture);
}

ViewPointer signature_texture_view() {
  return std::make_shared<TextureView>(StrokeTexture{}.width());
}

ViewPointer load_ink_view(const Record& record) {
  constexpr int kMostTraits = 1 << 16;
  const std::string& type = record.type();
  if (type == "ink-contour") return std::make_shared<ContourView>(record);
  if (type == "ink-directions") return std::make_shared<DirectionView>(record);
  if (type == "ink-bends") return std::make_shared<BendView>(record);
  check_loaded(type == "ink-texture", "views of known types");
  return std::make_shared<TextureView>(record.integer("width", 1, kMostTraits));
}

}  // namespace hymm
