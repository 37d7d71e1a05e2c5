#include "io/input_files.h"

#include "core/fail.h"

namespace hymm::io {

InputFiles::InputFiles(std::vector<std::filesystem::path> inputs, int& ignored)
    : inputs_(std::move(inputs)), ignored_(ignored) {}

std::optional<InputFiles::File> InputFiles::next() {
  try {
    return next_or_throw();
  } catch (const Error& error) {
    return File{.path = inputs_[inputs_taken_ - 1], .fault = error.what()};
  }
}

std::optional<InputFiles::File> InputFiles::next_or_throw() {
  for (;;) {
    if (walk_) {
      if (auto path = walk_->next()) {
        ++files_in_folder_;
        return File{.path = std::move(*path), .in_folder = true};
      }
      walk_.reset();
      if (files_in_folder_ == 0) {
        fail("{}: holds no examples; check the folder", inputs_[inputs_taken_ - 1].native());
      }
    }
    if (inputs_taken_ == inputs_.size()) return std::nullopt;
    const std::filesystem::path& path = inputs_[inputs_taken_++];
    std::error_code missing;
    if (!std::filesystem::is_directory(path, missing)) return File{.path = path};
    files_in_folder_ = 0;
    walk_.emplace(path, ignored_);
  }
}

}  // namespace hymm::io
