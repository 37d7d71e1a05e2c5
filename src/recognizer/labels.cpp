#include "recognizer/labels.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>

#include "core/fail.h"

namespace hymm {
namespace {

/// With accents composed, every space a plain one, and no invisible characters.
std::string appearance_of(std::string_view label, bool fold_case) {
  const auto plain_space = [](utf8proc_int32_t code, void* /*data*/) -> utf8proc_int32_t {
    return utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ? ' ' : code;
  };
  const int options = UTF8PROC_COMPOSE | UTF8PROC_IGNORE | (fold_case ? UTF8PROC_CASEFOLD : 0);
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map_custom(
      reinterpret_cast<const utf8proc_uint8_t*>(label.data()), std::ssize(label), &mapped,
      static_cast<utf8proc_option_t>(options), plain_space, nullptr);
  const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
  if (size < 0) fail("a label is not UTF-8 text; rename it");
  std::string text(reinterpret_cast<const char*>(mapped), size);
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

bool is_one_letter(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }) == 1;
}

}  // namespace

void check_spellings(const std::set<std::string_view>& labels, std::vector<std::string>& warnings) {
  std::map<std::string, std::string_view> by_appearance;
  std::map<std::string, std::string_view> in_any_case;
  for (const std::string_view label : labels) {
    const auto [twin, looks_new] = by_appearance.emplace(appearance_of(label, false), label);
    if (!looks_new) {
      fail(R"(the labels "{}" and "{}" differ only in spaces, hidden marks or how an accent is )"
           "stored; spell them one way",
           twin->second, label);
    }
    const auto [other, is_new] = in_any_case.emplace(appearance_of(label, true), label);
    if (!is_new && !is_one_letter(twin->first)) {
      warnings.push_back(
          fmt::format(R"("{}" and "{}" are two classes; if they are one, spell them one way)",
                      other->second, label));
    }
  }
}

}  // namespace hymm
