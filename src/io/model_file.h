// The container of a model: the safetensors layout, with a format version and a checksum.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/record.h"

namespace hymm::io {

/// A tensor whose values are all halves (see round_to_half) takes two bytes a value.
std::string encode_model(const Record& record);
/// Throws Error unless the bytes are whole, of a known version, and all their numbers finite.
Record decode_model(std::string_view bytes);
/// The record as indented JSON, with tensors as their shapes.
std::string describe_model(const Record& record);
/// Sets the checksum to match the other bytes, if they start as a model does.
void seal_model(std::string& bytes);

/// Errors name the file.
Record read_model(const std::filesystem::path& path);
/// Throws Error if `path` cannot be written, or exists and does not start as a model does.
void check_model_destination(const std::filesystem::path& path);

}  // namespace hymm::io
