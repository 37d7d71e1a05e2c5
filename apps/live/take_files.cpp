#include "live/take_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "hymm/error.h"
#include "hymm/files.h"

namespace hymm::cli {

TakeFolder::TakeFolder(std::filesystem::path folder, const std::string& name)
    : folder_(std::move(folder)), name_(folder_name_of(name)) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) {
    throw Error(fmt::format("{}: cannot be made a folder ({}); choose another", folder_.string(),
                            error.message()));
  }
}

std::filesystem::path TakeFolder::save(const Take& take) {
  const std::string bytes = encode_wav(take.audio);
  while (true) {
    std::filesystem::path path = folder_ / fmt::format("{}_{:03}.wav", name_, ++number_);
    if (!std::filesystem::exists(path) && create_file(path, bytes)) return path;
  }
}

void UsualLevel::add(const Take& take) {
  levels_.insert(std::ranges::upper_bound(levels_, take.level), take.level);
}

bool UsualLevel::is_faint(const Take& take) const {
  constexpr double kFaintDecibels = 18;
  // The upper quartile is a word even if a breath comes before each.
  return !levels_.empty() && take.level < levels_[3 * levels_.size() / 4] - kFaintDecibels;
}

double seconds_of(const Take& take) {
  return static_cast<double>(take.audio.samples.size()) / take.audio.rate;
}

}  // namespace hymm::cli
