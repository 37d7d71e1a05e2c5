#include "frontend/speech/infill.h"

#include "core/numeric.h"
#include "kernels/elementwise.h"
#include "kernels/k_means.h"
#include "kernels/multiply.h"
#include "kernels/network.h"

namespace hymm {
namespace {

/// For each band, the share of a frame's power that it hardly ever falls under.
std::vector<float> lowest_shares(MatrixView frames) {
  constexpr double kRare = 0.01;
  Matrix shares(frames);
  for (int t = 0; t < shares.rows(); ++t) {
    kernels::scale_in_place(shares.row(t), 1 / (kernels::sum(shares.row(t)) + 1e-30F));
  }
  const Matrix by_band = transpose(shares);
  std::vector<float> lowest(frames.cols);
  for (int band = 0; band < frames.cols; ++band) {
    const std::span<const float> own = by_band.row(band);
    lowest[band] = quantile<float>({own.begin(), own.end()}, kRare);
  }
  return lowest;
}

}  // namespace

Infill::Infill(std::span<const Pattern> training) {
  constexpr int kFramesPerTypical = 20;
  const int typical_frames = std::clamp(length(training), 16, 96);
  constexpr float kFewHoles = 0.03F;
  Random random(0);
  Matrix sample(kFramesPerTypical * typical_frames, training.front().values.cols());
  for (int i = 0; i < sample.rows(); ++i) {
    const Matrix& word = training[random.below(length(training))].values;
    std::ranges::copy(word.row(random.below(word.rows())), sample.row(i).begin());
  }
  lowest_shares_ = lowest_shares(sample);
  kernels::log_in_place(sample.values(), floor_);
  typical_ = kernels::k_means(sample, typical_frames, random);
  most_holes_ = kFewHoles;
  for (const Pattern& example : training) {
    most_holes_ = std::max(most_holes_, share_of_holes(example.values));
  }
}

Infill::Infill(const Record& record, int bands)
    : floor_(static_cast<float>(record.number("floor", 1e-12, 1))),
      softness_(static_cast<float>(record.number("softness", 1e-3, 1e3))),
      typical_(record.matrix("typical", Record::kAny, bands)),
      lowest_shares_(record.floats("lowest_shares", bands)),
      most_holes_(static_cast<float>(record.number("most_holes", 0, 1))) {}

Record Infill::save() const {
  Record record;
  record.set("floor", floor_)
      .set("softness", softness_)
      .set("typical", typical_)
      .set("lowest_shares", lowest_shares_)
      .set("most_holes", most_holes_);
  return record;
}

float Infill::share_of_holes(MatrixView powers) const {
  constexpr float kDeep = 1.0F / 16;  // which no voice reaches by itself
  int holes = 0;
  for (int t = 0; t < powers.rows; ++t) {
    const std::span<const float> frame = powers.row(t);
    const float scale = kDeep * kernels::sum(frame);
    for (int band = 0; band < powers.cols; ++band) {
      holes += static_cast<int>(frame[band] < scale * lowest_shares_[band]);
    }
  }
  return static_cast<float>(holes) / static_cast<float>(powers.rows * powers.cols);
}

/// The window and the filters blur a hole's edges, so its neighbours count as missing too.
void Infill::mark_holes(MatrixView powers, Matrix& known) const {
  // In a faint frame, noise may hide that a band is missing from the whole word. A word's shares
  // vary less than a frame's.
  constexpr float kFrameLeeway = 2;
  constexpr float kWordLeeway = 8;
  const Matrix overall = kernels::product(Matrix(1, powers.rows, 1), powers);
  const float whole = kWordLeeway * kernels::sum(overall.values());
  for (int t = 0; t < powers.rows; ++t) {
    const float total = kFrameLeeway * kernels::sum(powers.row(t));
    for (int band = 0; band < powers.cols; ++band) {
      const float lowest = lowest_shares_[band];
      if (powers(t, band) >= lowest * total && overall(0, band) >= lowest * whole) continue;
      for (int near = std::max(0, t - 1); near < std::min(powers.rows, t + 2); ++near) {
        const auto row = known.row(near).begin();
        std::fill(row + std::max(0, band - 1), row + std::min(powers.cols, band + 2), 0);
      }
    }
  }
}

Matrix Infill::guess(MatrixView powers, const Matrix& known) const {
  // Over the known bands, -|x - c|^2 / 2 is x.c - |c|^2 / 2 and a term that the softmax drops.
  Matrix logs(powers);
  kernels::log_in_place(logs.values(), floor_);
  kernels::multiply_in_place(logs.values(), known.values());
  Matrix half_squares = typical_;
  for (float& value : half_squares.values()) value *= -value / 2;
  Matrix likeness = kernels::product(logs, kernels::transposed(typical_));
  kernels::multiply_add(known, kernels::transposed(half_squares), likeness);

  // Holes come and go faster than sounds do, so the frames nearby have a say.
  constexpr int kReach = 3;
  Matrix weights(likeness.rows(), likeness.cols());
  for (int t = 0; t < weights.rows(); ++t) {
    float bands = 1;
    for (int near = std::max(0, t - kReach); near < std::min(powers.rows, t + kReach + 1); ++near) {
      kernels::add_scaled(likeness.row(near), 1, weights.row(t));
      bands += kernels::sum(known.row(near));
    }
    kernels::scale_in_place(weights.row(t), 2 / (softness_ * bands));
    kernels::softmax_in_place(weights.row(t));
  }
  Matrix guesses = kernels::product(weights, typical_);
  kernels::exp_in_place(guesses.values());
  return guesses;
}

bool Infill::restore(Matrix& powers, int recorded) const {
  // Shares of the guess. A codec drops what is fainter than usual, and thins what it keeps.
  constexpr float kInHole = 0.5F;
  constexpr float kBesideHoles = 0.3F;
  const MatrixView heard = powers.view().col_range(0, recorded);
  const bool has_holes = share_of_holes(heard) > most_holes_;
  if (!has_holes && recorded == powers.cols()) return false;

  Matrix known(powers.rows(), powers.cols());
  for (int t = 0; t < known.rows(); ++t) std::ranges::fill(known.row(t).first(recorded), 1);
  if (has_holes) mark_holes(heard, known);
  const Matrix guesses = guess(powers, known);
  const float least_share = has_holes ? kBesideHoles : 0;
  for (int t = 0; t < powers.rows(); ++t) {
    for (int band = 0; band < powers.cols(); ++band) {
      const float share = band >= recorded ? 1 : known(t, band) == 0 ? kInHole : least_share;
      powers(t, band) = std::max(powers(t, band), share * guesses(t, band));
    }
  }
  return true;
}

}  // namespace hymm
