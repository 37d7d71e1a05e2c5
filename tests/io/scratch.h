#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "hymm/error.h"
#include "hymm/files.h"
#include "io/file.h"

namespace hymm::testing {

/// A folder that lasts as long as one test.
class Scratch {
 public:
  Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "hymm-test-XXXXXX";
    if (!::mkdtemp(name.data())) throw Error("no scratch folder");
    path_ = name;
  }
  Scratch(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(path_); }

  const std::filesystem::path& path() const { return path_; }

  /// Makes the folders on the way too.
  std::filesystem::path write(const std::string& name, std::string_view bytes = {}) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::FILE* stream = std::fopen(file.c_str(), "wb");
    if (!bytes.empty()) std::fwrite(bytes.data(), 1, bytes.size(), stream);
    std::fclose(stream);
    return file;
  }

 private:
  std::filesystem::path path_;
};

inline std::string bytes_of(const std::filesystem::path& path) {
  return std::string(io::Input(path).hold_all(1 << 30));
}

/// The message of the Error that `call` throws. It also expects one line, and nothing printed.
template <class Call>
std::string refusal(Call call) {
  std::string message = "nothing was refused";
  ::testing::internal::CaptureStderr();
  try {
    call();
  } catch (const Error& error) {
    message = error.what();
  }
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(message.find('\n'), std::string::npos) << message;
  return message;
}

/// Why these bytes are refused, as a file named "input".
inline std::string refusal_of(std::string_view bytes) {
  std::string message = refusal([&] { decode_signal(bytes, "input"); });
  EXPECT_THAT(message, ::testing::StartsWith("input: "));
  return message;
}

template <class Kind>
Kind decoded(std::string_view bytes, const ReadOptions& options = {}) {
  return std::get<Kind>(decode_signal(bytes, "input", options));
}

}  // namespace hymm::testing
