#include "cli/arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <list>

#include "hymm/error.h"

namespace hymm::cli {

struct Arguments::State {
  CLI::App app;
  std::vector<std::string> words;
  int threads = 0;
  std::list<double> numbers;  // behind optional ones, which keep their addresses
  std::vector<std::string> noise_files;
  TrainOptions* train_options = nullptr;
};

Arguments::Arguments(const std::string& verb, const std::string& summary,
                     std::vector<std::string> words)
    : state_(std::make_unique<State>()) {
  state_->app.name("hymm " + verb)->description(summary);
  state_->app.get_formatter()->column_width(36);
  state_->words = std::move(words);
  Settings settings;
  settings.add("threads", state_->threads, 0, 1024, "How many threads; 0: one per core");
  add(settings);
}

Arguments::~Arguments() = default;

void Arguments::add(const std::string& name, std::string& value, const std::string& help,
                    Need need) {
  state_->app.add_option(name, value, help)->required(need == Need::required);
}

void Arguments::add(const std::string& name, std::vector<std::string>& values,
                    const std::string& help, Need need) {
  CLI::Option* option =
      state_->app.add_option(name, values, help)->required(need == Need::required);
  if (name.starts_with('-')) option->allow_extra_args(false);
}

void Arguments::add(const std::string& name, std::optional<double>& value,
                    const std::string& help) {
  double& number = state_->numbers.emplace_back();
  Settings settings;
  settings.add(name, number, -1e30, 1e30, help);
  const auto parse = [&, settings, name](const std::string& text) {
    settings.set(name, text);
    value = number;
  };
  state_->app.add_option_function<std::string>(name, parse, help)->type_name("NUMBER");
}

void Arguments::add_flag(const std::string& name, bool& value, const std::string& help) {
  state_->app.add_flag(name, value, help);
}

// Values reach their settings as text, because CLI11 would read 010 as 8.
void Arguments::add(const Settings& settings) {
  for (const Settings::Setting& setting : settings.all()) {
    const std::string name = "--" + setting.name;
    const auto set = [set_text = setting.set](const std::string& text) {
      try {
        set_text(text);
      } catch (const OptionError& error) {
        throw OptionError(std::string("--") + error.what());
      }
    };
    CLI::Option* option = nullptr;
    if (setting.values == "off|on" && setting.get() == "off") {
      option = state_->app.add_flag_callback(
          name, [set] { set("on"); }, setting.help);
    } else {
      option = state_->app.add_option_function<std::string>(name, set, setting.help);
      option->type_name(setting.values)->default_str(setting.get());
    }
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    if (!setting.section.empty()) option->group(setting.section);
  }
}

void Arguments::add(Format& format) {
  Settings settings;
  settings.add("format", format, {"table", "csv", "json"}, "How results are printed");
  add(settings);
}

void Arguments::add(ReadOptions& options, bool groups) {
  Settings settings;
  settings.add("rate", options.rate, 0, 1e9, "Steps per second of series with no time column");
  add(settings);
  if (groups) {
    add("--group-pattern", options.group_pattern,
        "A regular expression whose first capture in a file's name is its group, as in '^(.*)_'");
  }
}

void Arguments::add(TrainOptions& options) {
  state_->train_options = &options;
  add("--train-noise", state_->noise_files,
      "A recording of the place of use, to mix into speech examples; may be repeated");
  add(options.settings());
}

void Arguments::parse() {
  std::ranges::reverse(state_->words);  // as CLI11 takes them
  try {
    state_->app.parse(state_->words);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", state_->app.help());
    throw HelpShown();
  } catch (const CLI::ParseError& error) {
    throw OptionError(fmt::format("{}; see {} --help", error.what(), state_->app.get_name()));
  }
  for (const std::string& file : state_->noise_files) {
    Signal noise = read_signal(file);
    auto* audio = std::get_if<Audio>(&noise);
    if (audio == nullptr) throw Error(file + ": it is not sound; give a recording as noise");
    state_->train_options->noise.push_back(std::move(*audio));
  }
}

int Arguments::threads() const { return state_->threads; }

}  // namespace hymm::cli
