#pragma once

#include <vector>

#include "frontend/series/series_front_end.h"
#include "hymm/stream.h"
#include "recognizer/model.h"
#include "recognizer/stream/activity.h"

namespace hymm {

/// Finds movement between rests, and lets the recognizer judge each. All its lengths are shares of
/// the typical training example's, so it suits a flick of the wrist and a slow exercise alike.
class GestureSpotter {
 public:
  /// The model must outlive the spotter.
  GestureSpotter(const Model& model, const StreamOptions& options);

  std::vector<Event> push(MatrixView steps);
  std::vector<Event> finish();

 private:
  /// In steps of the stream.
  struct Scale {
    Scale(const SeriesFrontEnd& front_end, double rate);

    int shortest;
    int typical;
    int longest;
    int hop;     ///< from one level of movement to the next
    int window;  ///< that each level is taken over
  };

  static ActivitySettings activity_settings(const Scale& scale);
  void add_step(std::span<const float> values);
  float movement() const;
  void judge(const Stretch& stretch);
  bool report_gesture(Period levels);

  const Model* model_;
  const SeriesFrontEnd* front_end_;
  StreamOptions options_;
  Scale scale_;
  History steps_;  // with the model's channels
  Activity activity_;
  Moment reported_until_ = 0;
  std::vector<Event> events_;
};

}  // namespace hymm
