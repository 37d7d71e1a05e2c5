// Pictures of characters and signatures. A pattern's values are the ink on its canvas.
#pragma once

#include "frontend/front_end.h"

namespace hymm {

/// Unless the options name the kind, long and intricate ink is taken for signatures.
FrontEndPointer make_ink_front_end(SignalSample sample, const TrainOptions& options);
FrontEndPointer load_ink_front_end(const Record& record);

/// One row: the texture of a signature's strokes, which does not depend on the resolution.
ViewPointer signature_texture_view();

/// Loads the views whose type starts with "ink-".
ViewPointer load_ink_view(const Record& record);

}  // namespace hymm
