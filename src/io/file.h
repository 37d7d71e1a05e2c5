#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace hymm::io {

/// The whole of a file, or of standard input for "-". Throws Error, naming the file, if it cannot
/// be read or holds more than `most_bytes`; a regular file is measured before it is read.
std::string read_file(const std::filesystem::path& path, std::int64_t most_bytes);

}  // namespace hymm::io
