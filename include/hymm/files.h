// Writing signals and other bytes to files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hymm/data.h"

namespace hymm {

/// As read_signal, for the bytes of a file. `name` is for messages.
Signal decode_signal(std::string_view bytes, std::string_view name,
                     const ReadOptions& options = {});

/// A 16-bit WAV file.
std::string encode_wav(const Audio& audio);
/// A PNG file; `pixels` holds `channels` bytes each, 1 for grey or 3 for RGB.
std::string encode_png(int width, int height, int channels, std::span<const std::uint8_t> pixels);

/// Whatever happens, `path` is afterwards either as it was or whole.
void replace_file(const std::filesystem::path& path, std::string_view bytes);
/// Writes a file that must not exist yet, and returns false if it does. Leaves no partial file.
bool create_file(const std::filesystem::path& path, std::string_view bytes);

/// The name of a class's folder. Whatever the label, it is one visible folder: the characters that
/// would make it anything else are percent-encoded.
std::string folder_name_of(std::string_view label);
/// The inverse, by which read_dataset finds labels.
std::string label_of_folder(std::string_view name);
/// The folders that read_dataset takes for classes, and the files in one that it takes for
/// examples.
std::vector<std::filesystem::path> class_folders(const std::filesystem::path& root);
std::vector<std::filesystem::path> example_files(const std::filesystem::path& class_folder);

}  // namespace hymm
