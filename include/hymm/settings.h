#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace hymm {

/// The fields of an options struct by name, for the command line and for other languages.
/// It refers to the fields, and must not outlive them.
class Settings {
 public:
  struct Setting {
    std::string name;  ///< as on the command line, without the dashes
    std::string section;
    std::string help;
    std::string values;  ///< what it takes, such as "1..64" or "on|off"
    std::function<std::string()> get;
    std::function<void(std::string_view)> set;  ///< throws OptionError
  };

  /// Heads the settings that follow.
  void section(std::string title) { section_ = std::move(title); }

  void add(const std::string& name, int& field, int lowest, int highest, const std::string& help);
  void add(const std::string& name, double& field, double lowest, double highest,
           const std::string& help);
  void add(const std::string& name, bool& field, const std::string& help);
  void add(Setting setting);

  /// `words` name the enumerators in the order of their values.
  template <class Enum>
  void add(const std::string& name, Enum& field, const std::vector<std::string>& words,
           const std::string& help) {
    add_choice(
        name, words, [&field] { return static_cast<int>(field); },
        [&field](int value) { field = static_cast<Enum>(value); }, help);
  }

  const std::vector<Setting>& all() const { return settings_; }
  void set(std::string_view name, std::string_view value) const;
  std::string get(std::string_view name) const;
  /// Throws OptionError if a field, set directly, holds a value that it cannot take.
  void validate() const;

 private:
  void add_choice(const std::string& name, const std::vector<std::string>& words,
                  const std::function<int()>& get, const std::function<void(int)>& set,
                  const std::string& help);
  const Setting& find(std::string_view name) const;

  std::string section_;
  std::vector<Setting> settings_;
};

}  // namespace hymm
