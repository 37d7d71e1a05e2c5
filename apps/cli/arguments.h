#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/output.h"
#include "hymm/data.h"
#include "hymm/options.h"
#include "hymm/settings.h"

namespace hymm::cli {

/// Thrown by Arguments::parse once it has printed the help that was asked for.
struct HelpShown {};

/// The words after a verb. The verb says what it takes, then calls `parse`.
/// Wrong usage throws OptionError, which becomes exit status 2.
class Arguments {
 public:
  Arguments(const std::string& verb, const std::string& summary, std::vector<std::string> words);
  ~Arguments();

  enum class Need { required, optional };

  /// `name` is "DATA" for a positional argument, "--model" or "-o,--output" for an option.
  void add(const std::string& name, std::string& value, const std::string& help,
           Need need = Need::optional);
  /// Takes many words if positional; an option takes one each time that it is given.
  void add(const std::string& name, std::vector<std::string>& values, const std::string& help,
           Need need = Need::optional);
  void add(const std::string& name, std::optional<double>& value, const std::string& help);
  void add_flag(const std::string& name, bool& value, const std::string& help);
  /// Each setting as `--name VALUE`. Numbers with a range, and choices, are best added this way.
  void add(const Settings& settings);

  /// --format
  void add(Format& format);
  /// --rate, and with `groups` --group-pattern
  void add(ReadOptions& options, bool groups);
  /// Every training option, and --train-noise.
  void add(TrainOptions& options);

  void parse();
  /// The value of --threads, which every verb takes.
  int threads() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hymm::cli
