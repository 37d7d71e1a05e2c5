// Finds the front end for a kind of signal, and the loader for a saved stage.
#include "core/fail.h"
#include "frontend/front_end.h"
#include "frontend/ink/ink_front_end.h"
#include "frontend/series/series_front_end.h"
#include "frontend/series/views.h"
#include "frontend/speech/cepstra.h"
#include "frontend/speech/speech_front_end.h"

namespace hymm {
namespace {

bool can_hold(const Signal& signal, InputKind kind) {
  switch (kind) {
    case InputKind::speech:
      return std::holds_alternative<Audio>(signal);
    case InputKind::character:
    case InputKind::signature:
      return std::holds_alternative<Image>(signal);
    case InputKind::series:
    case InputKind::pen:
      return std::holds_alternative<Series>(signal);
    default:
      return true;
  }
}

}  // namespace

std::string_view describe_kind(const Signal& signal) {
  if (std::holds_alternative<Audio>(signal)) return "sound";
  return std::holds_alternative<Image>(signal) ? "a picture" : "a series";
}

FrontEndPointer make_front_end(SignalSample sample, const TrainOptions& options) {
  const Signal& first = *sample.front();
  if (!can_hold(first, options.input)) {
    fail("it holds {}, which cannot be read as {}; leave out the input option",
         describe_kind(first), name_of(options.input));
  }
  if (std::holds_alternative<Image>(first)) return make_ink_front_end(sample, options);
  if (std::holds_alternative<Series>(first)) {
    return std::make_shared<SeriesFrontEnd>(sample, options);
  }
  return std::make_shared<SpeechFrontEnd>(sample, options);
}

FrontEndPointer load_front_end(const Record& record) {
  const std::string& type = record.type();
  if (type == "speech") return std::make_shared<SpeechFrontEnd>(record);
  if (type == "series") return std::make_shared<SeriesFrontEnd>(record);
  if (type == "ink") return load_ink_front_end(record);
  fail("the model has a front end of the unknown type \"{}\"; update hymm", type);
}

ViewPointer load_view(const Record& record) {
  const std::string& type = record.type();
  if (type == "speech-cepstra") return load_cepstra_view(record);
  if (type.starts_with("series-")) return load_series_view(record);
  if (type.starts_with("ink-")) return load_ink_view(record);
  fail("the model has a view of the unknown type \"{}\"; update hymm", type);
}

}  // namespace hymm
