#include "frontend/speech/second_looks.h"

#include <algorithm>

#include "core/numeric.h"
#include "frontend/speech/endpoints.h"
#include "kernels/elementwise.h"
#include "kernels/multiply.h"

namespace hymm {
namespace {

Matrix mean_of_quietest_frames(MatrixView powers, double share) {
  const int count = std::max(1, nearest_int(share * powers.rows));
  const std::vector<float> quietness = weighted_levels(powers, std::vector<float>(powers.cols, -1));
  return kernels::product(Matrix(1, count, 1.0F / count),
                          select_rows(powers, top_indices(quietness, count)));
}

/// The mean of each value's 3 x 3 neighbourhood, with the edges repeated.
Matrix blurred(MatrixView values) {
  Matrix across(values.cols, values.cols);
  Matrix along(values.rows, values.cols);
  for (const int offset : {-1, 0, 1}) {
    for (int band = 0; band < values.cols; ++band) {
      across(std::clamp(band + offset, 0, values.cols - 1), band) += 1.0F / 3;
    }
    for (int t = 0; t < values.rows; ++t) {
      const int near = std::clamp(t + offset, 0, values.rows - 1);
      kernels::add_scaled(values.row(near), 1.0F / 3, along.row(t));
    }
  }
  return kernels::product(along, across);
}

}  // namespace

SecondLooks::SecondLooks(const Record& record)
    : quiet_share_(record.number("quiet_share", 0, 1)),
      subtraction_(record.number("subtraction", 0, 10)),
      least_gain_(record.number("least_gain", 1e-3, 1)),
      pace_(record.number("pace", 1, 2)) {}

Record SecondLooks::save() const {
  Record record;
  record.set("quiet_share", quiet_share_)
      .set("subtraction", subtraction_)
      .set("least_gain", least_gain_)
      .set("pace", pace_);
  return record;
}

std::vector<Pattern> SecondLooks::at(const Pattern& word, int click) const {
  Matrix powers = without_background(word.values);
  scale_to_peak(powers, click);
  const auto paced = [&](double factor) {
    return Pattern{resize_rows(powers, std::max(1, nearest_int(powers.rows() * factor)))};
  };
  return {paced(pace_), paced(1 / pace_)};
}

/// Spectral subtraction. The gains come from blurred powers, or they would flutter with the noise.
Matrix SecondLooks::without_background(MatrixView powers) const {
  const auto least_gain = static_cast<float>(least_gain_);
  Matrix background = mean_of_quietest_frames(powers, quiet_share_);
  kernels::scale_in_place(background.values(), static_cast<float>(subtraction_));
  Matrix cleaned = blurred(powers);
  for (int t = 0; t < powers.rows; ++t) {
    for (int band = 0; band < powers.cols; ++band) {
      const float gain = 1 - background(0, band) / (cleaned(t, band) + 1e-20F);
      cleaned(t, band) = powers(t, band) * std::max(gain, least_gain);
    }
  }
  return cleaned;
}

}  // namespace hymm
