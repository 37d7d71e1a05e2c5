#include "recognizer/members/network_member.h"

#include "core/numeric.h"
#include "kernels/network.h"

namespace hymm {

NetworkMember::NetworkMember(ViewPointer view, Standardizer standardizer, FrameNetwork network,
                             Layout layout, Topology topology)
    : view_(std::move(view)),
      standardizer_(std::move(standardizer)),
      network_(std::move(network)),
      layout_(layout),
      topology_(std::move(topology)) {}

Matrix NetworkMember::log_posteriors(const Pattern& pattern) const {
  Matrix frames = view_->of(pattern);
  standardizer_.apply(frames);
  Matrix logits = network_.forward({&frames, 1}).logits;
  kernels::log_softmax_rows(logits.view().col_range(0, layout_.outputs()));
  return at_least(std::move(logits), topology_.shortest_path());
}

Matrix NetworkMember::emissions_of(int label, const Matrix& log_posteriors) const {
  const int first = layout_.background ? 1 : 0;
  Matrix scores = Matrix::uninitialized(log_posteriors.rows(), topology_.states());
  for (int t = 0; t < scores.rows(); ++t) {
    const float* all = log_posteriors.row(t).data();
    scores.row(t).front() = scores.row(t).back() = all[layout_.outputs() - 1];
    std::copy_n(all + label * layout_.states, layout_.states, &scores(t, first));
  }
  return scores;
}

std::vector<float> NetworkMember::score(const Pattern& pattern,
                                        std::span<const int> candidates) const {
  const Matrix posteriors = log_posteriors(pattern);
  double frames = posteriors.rows();
  for (int t = 0; layout_.background && t < posteriors.rows(); ++t) {
    // Smoothed targets keep the background short of 1, and over a long noise that would add up.
    frames -= std::min(1.0F, 1.5F * std::exp(posteriors(t, layout_.outputs() - 1)));
  }
  // Where all is background, every word's forced path counts in full, and no threshold lets it by.
  frames = std::max(frames, 1.0);

  std::vector<float> scores;
  scores.reserve(candidates.size());
  for (const int label : candidates) {
    scores.push_back(
        static_cast<float>(viterbi_score(topology_, emissions_of(label, posteriors)) / frames));
  }
  return scores;
}

std::optional<StatePath> NetworkMember::align(const Pattern& pattern, int label) const {
  StatePath path{view_->of(pattern)};
  const std::vector<int> states =
      viterbi(topology_, emissions_of(label, log_posteriors(pattern))).states;
  for (const int step : equal_path(path.frames.rows(), length(states))) {
    const int state = states[step] - (layout_.background ? 1 : 0);
    path.states.push_back(state < layout_.states ? state : -1);
  }
  return path;
}

Record NetworkMember::save() const {
  Record record("frame-network");
  record.set("view", view_->save())
      .set("standardizer", standardizer_.save())
      .set("network", network_.save())
      .set("background", layout_.background)
      .set("topology", topology_.save());
  return record;
}

MemberPointer load_network_member(const Record& record, int classes) {
  const ViewPointer view = load_view(record.child("view"));
  const Topology topology(record.child("topology"));
  const bool background = record.flag("background");
  const NetworkMember::Layout layout{classes, topology.states() - (background ? 2 : 0), background};
  check_loaded(layout.states > 0, "a state beside the backgrounds");
  return std::make_shared<NetworkMember>(
      view, Standardizer(record.child("standardizer"), view->width()),
      FrameNetwork(record.child("network"), view->width(), layout.outputs()), layout, topology);
}

}  // namespace hymm
