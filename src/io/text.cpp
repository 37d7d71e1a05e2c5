#include "io/text.h"

#include <iconv.h>

#include <cstdint>

namespace hymm::io {
namespace {

std::optional<std::string> convert_text(std::string_view bytes, const char* from, const char* to) {
  std::string converted(2 * bytes.size(), '\0');
  iconv_t converter = ::iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  char* in = const_cast<char*>(bytes.data());
  char* out = converted.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = converted.size();
  ::iconv(converter, &in, &in_left, &out, &out_left);
  ::iconv_close(converter);
  if (in_left > 0) return std::nullopt;
  converted.resize(converted.size() - out_left);
  return converted;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::size_t size = std::min(text.size(), kLongest);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;  // whole characters
  std::string shown(text.substr(0, size));
  const bool valid = is_utf8(shown);
  std::ranges::replace_if(
      shown, [&](char c) { return is_control(c) || !(valid || is_ascii(c)); }, '?');
  return '"' + shown + (size < text.size() ? "...\"" : "\"");
}

std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
  return convert_text(bytes, encoding, "UTF-8");
}

bool is_utf8(std::string_view text) {
  return std::ranges::all_of(text, is_ascii) || convert_text(text, "UTF-8", "UTF-16LE");
}

}  // namespace hymm::io
