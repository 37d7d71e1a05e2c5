#include "hymm/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "hymm/error.h"

namespace hymm {
namespace {

template <class Number>
Settings::Setting number_setting(const std::string& name, Number& field, Number lowest,
                                 Number highest, const std::string& help) {
  const auto set = [=, &field](std::string_view text) {
    Number value{};
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, value);
    if (error != std::errc() || end != last || !(value >= lowest && value <= highest)) {
      throw OptionError(fmt::format("{} takes a {}number from {} to {}, not \"{}\"", name,
                                    std::is_integral_v<Number> ? "whole " : "", lowest, highest,
                                    text));
    }
    field = value;
  };
  return {.name = name,
          .help = help,
          .values = fmt::format("{}..{}", lowest, highest),
          .get = [&field] { return fmt::to_string(field); },
          .set = set};
}

}  // namespace

void Settings::add(Setting setting) {
  setting.section = section_;
  settings_.push_back(std::move(setting));
}

void Settings::add(const std::string& name, int& field, int lowest, int highest,
                   const std::string& help) {
  add(number_setting(name, field, lowest, highest, help));
}

void Settings::add(const std::string& name, double& field, double lowest, double highest,
                   const std::string& help) {
  add(number_setting(name, field, lowest, highest, help));
}

void Settings::add(const std::string& name, bool& field, const std::string& help) {
  add(name, field, {"off", "on"}, help);
}

void Settings::add_choice(const std::string& name, const std::vector<std::string>& words,
                          const std::function<int()>& get, const std::function<void(int)>& set,
                          const std::string& help) {
  const std::string values = fmt::to_string(fmt::join(words, "|"));
  const auto get_word = [=] {
    const int value = get();
    return value >= 0 && value < std::ssize(words) ? words[value] : fmt::to_string(value);
  };
  const auto set_word = [=](std::string_view text) {
    const auto word = std::ranges::find(words, text);
    if (word == words.end()) {
      throw OptionError(fmt::format("{} takes {}, not \"{}\"", name, values, text));
    }
    set(static_cast<int>(word - words.begin()));
  };
  add({.name = name, .help = help, .values = values, .get = get_word, .set = set_word});
}

const Settings::Setting& Settings::find(std::string_view name) const {
  const auto found = std::ranges::find(settings_, name, &Setting::name);
  if (found == settings_.end()) throw OptionError(fmt::format("there is no option {}", name));
  return *found;
}

void Settings::set(std::string_view name, std::string_view value) const { find(name).set(value); }

std::string Settings::get(std::string_view name) const { return find(name).get(); }

void Settings::validate() const {
  for (const Setting& setting : settings_) setting.set(setting.get());
}

}  // namespace hymm
