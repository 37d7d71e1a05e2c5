#include "cli/dispatch.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <system_error>

#include "hymm/error.h"
#include "hymm/recognizer.h"

namespace hymm::cli {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongUsage = 2;

struct VerbSummary {
  std::string_view name;
  std::string_view summary;
};

constexpr std::array<VerbSummary, 9> kSummaries = {{
    {"train", "Learn a vocabulary from labelled examples"},
    {"predict", "Recognize files"},
    {"verify", "Check that signatures are whose they claim to be"},
    {"listen", "Report words in live audio, long recordings or sensor streams"},
    {"record", "Record examples from the microphone"},
    {"split", "Cut a recording of many takes into clips"},
    {"evaluate", "Measure accuracy, and write a report"},
    {"inspect", "Show what a model holds, or what it makes of a file"},
    {"studio", "Record, draw, train and try in the browser"},
}};

void print_usage(std::FILE* stream) {
  fmt::print(stream,
             "hymm learns your own words, characters, signatures or gestures from a few examples.\n"
             "\nUsage: hymm VERB [--help] ...\n\n");
  for (const VerbSummary& verb : kSummaries) {
    fmt::print(stream, "  {:10}{}\n", verb.name, verb.summary);
  }
}

[[noreturn]] void hand_over(std::string_view program, char** argv) {
  const std::filesystem::path path =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename(program);
  execv(path.c_str(), argv);
  throw Error(fmt::format("{}: {}; build or install it beside hymm", path.string(),
                          std::generic_category().message(errno)));
}

int run_verb(int argc, char** argv, std::span<const Verb> verbs, std::string_view others) {
  const std::string_view name = argc > 1 ? argv[1] : "";
  if (name == "--version") {
    fmt::print("hymm {}\n", version());
    return 0;
  }
  if (name.empty() || name == "--help" || name == "-h" || name == "help") {
    print_usage(name.empty() ? stderr : stdout);
    return name.empty() ? kWrongUsage : 0;
  }
  const auto* const known = std::ranges::find(kSummaries, name, &VerbSummary::name);
  const auto verb = std::ranges::find(verbs, name, &Verb::name);
  if (known == kSummaries.end() || (verb == verbs.end() && others.empty())) {
    throw OptionError(fmt::format("there is no verb \"{}\"; see hymm --help", name));
  }
  if (verb == verbs.end()) hand_over(others, argv);
  Arguments arguments(std::string(name), std::string(known->summary), {argv + 2, argv + argc});
  return verb->run(arguments);
}

}  // namespace

int dispatch(int argc, char** argv, std::span<const Verb> verbs, std::string_view others) {
  try {
    return run_verb(argc, argv, verbs, others);
  } catch (const HelpShown&) {
    return 0;
  } catch (const OptionError& error) {
    complain(error.what());
    return kWrongUsage;
  } catch (const std::bad_alloc&) {
    complain("out of memory; use fewer or smaller examples, or fewer threads");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return kFailure;
}

}  // namespace hymm::cli
