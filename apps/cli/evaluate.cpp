#include "hymm/evaluate.h"

#include <fmt/format.h>

#include <filesystem>
#include <sstream>

#include "cli/arguments.h"
#include "cli/evaluate_tables.h"
#include "cli/progress_bar.h"
#include "cli/verbs.h"
#include "hymm/error.h"
#include "hymm/files.h"
#include "hymm/report.h"

namespace hymm::cli {
namespace {

std::vector<std::string> words_of(const std::string& text, char separator) {
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; std::getline(stream, word, separator);) {
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

/// From "METHOD NAME=VALUE ...", over the options of the command line.
Contender parse_contender(const std::string& text, const TrainOptions& common) {
  Contender contender{text, common};
  const Settings settings = contender.options.settings();
  for (const std::string& word : words_of(text, ' ')) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos) {
      settings.set("method", word);
    } else {
      settings.set(word.substr(0, equals), word.substr(equals + 1));
    }
  }
  return contender;
}

std::vector<Contender> parse_contenders(const std::vector<std::string>& texts,
                                        const TrainOptions& common) {
  if (texts.empty()) return {{std::string(name_of(common.method)), common}};
  std::vector<Contender> contenders;
  for (const std::string& text : texts) {
    const bool has_options = text.find('=') != std::string::npos;  // whose values may hold commas
    for (const std::string& one : has_options ? std::vector{text} : words_of(text, ',')) {
      contenders.push_back(parse_contender(one, common));
    }
  }
  return contenders;
}

std::vector<Noise> read_noises(std::vector<std::string> sources, const std::string& snr_list) {
  if (sources.empty() && !snr_list.empty()) sources.emplace_back("white");
  double snr = 0;
  Settings settings;
  settings.add("snr", snr, -40, 100, "");
  std::vector<double> snrs;
  for (const std::string& word : words_of(snr_list.empty() ? "30,20,10" : snr_list, ',')) {
    settings.set("snr", word);
    snrs.push_back(snr);
  }
  std::vector<Noise> noises;
  for (const std::string& source : sources) {
    noises.push_back({.name = source, .snrs = snrs});
    if (source == "white") continue;
    Signal signal = read_signal(source);
    if (!std::holds_alternative<Audio>(signal)) {
      throw Error(fmt::format("{}: this is not sound; give a recording of noise", source));
    }
    noises.back().recording = std::get<Audio>(std::move(signal));
  }
  return noises;
}

struct EvaluateRequest {
  std::string data;
  std::string model;
  std::string report;
  std::vector<std::string> compared;
  std::vector<std::string> noises;
  std::string snrs;
  Listing listing = Listing::overview;
  Format format = Format::table;
  ReadOptions reading;
  TrainOptions training;
  EvaluateOptions options;
};

/// A saved model is not trained again, so it would ignore these.
void refuse_training_options(TrainOptions given) {
  TrainOptions usual{.seed = given.seed, .skip_bad_files = given.skip_bad_files};
  std::string name = given.noise.empty() ? "" : "train-noise";
  const Settings settings = usual.settings();
  for (const Settings::Setting& setting : settings.all()) {
    if (given.settings().get(setting.name) != setting.get()) name = setting.name;
  }
  if (!name.empty())
    throw OptionError(fmt::format("--model is trained already; leave out --{}", name));
}

void parse_request(Arguments& arguments, EvaluateRequest& request) {
  arguments.add("DATA", request.data, "Labelled examples: a folder of class folders, or a table",
                Arguments::Need::required);
  arguments.add("--model", request.model, "Score this model, where otherwise DATA is split");
  arguments.add("--report", request.report, "Also write a page to look at, to this HTML file");
  arguments.add("--compare", request.compared,
                "Methods to set side by side: 'hmm,committee', or one as 'hmm states=8'");
  arguments.add("--noise", request.noises, "Also test in this noise: 'white' or a recording");
  arguments.add("--snr", request.snrs, "Signal-to-noise ratios in dB (30,20,10)");
  arguments.add(request.format);
  Settings listing;
  listing.add("list", request.listing,
              {"overview", "scores", "classes", "groups", "confusions", "answers"},
              "Print this one table");
  arguments.add(listing);
  arguments.add(request.reading, true);
  arguments.add(request.options.settings());
  arguments.add(request.training);
  arguments.parse();

  EvaluateOptions& options = request.options;
  if (!request.model.empty() &&
      (!request.compared.empty() || options.folds > 0 || options.train_share > 0)) {
    throw OptionError(
        "--model is scored on all of DATA; leave out --compare, --folds and --train-share");
  }
  if (!request.model.empty()) refuse_training_options(request.training);
  if (options.folds > 0 && options.train_share > 0) {
    throw OptionError("give either --folds or --train-share");
  }
  if (options.repeats != EvaluateOptions().repeats && options.train_share == 0) {
    throw OptionError("--repeats counts random splits; give --train-share too");
  }
  options.seed = request.training.seed;
  options.skip_bad_files = request.training.skip_bad_files;
  options.for_report = !request.report.empty();
  options.noises = read_noises(request.noises, request.snrs);
}

Evaluation run_request(const EvaluateRequest& request, int threads) {
  const std::vector<Contender> contenders = parse_contenders(request.compared, request.training);
  const Dataset dataset = read_dataset(request.data, request.reading);
  if (dataset.ignored_files > 0) {
    complain(fmt::format("ignored {} beside the examples", counted(dataset.ignored_files, "file")));
  }
  ProgressBar bar;
  const RunOptions run = bar.run_options(threads);
  return request.model.empty()
             ? cross_validate(dataset.examples, contenders, request.options, run)
             : evaluate(Recognizer::load(request.model), dataset.examples, request.options, run);
}

}  // namespace

int evaluate_verb(Arguments& arguments) {
  EvaluateRequest request;
  parse_request(arguments, request);
  if (!request.report.empty()) check_report_destination(request.report);

  const Evaluation evaluation = run_request(request, arguments.threads());
  for (const std::string& warning : evaluation.warnings) complain(warning);
  if (!request.report.empty()) {
    const auto title = std::filesystem::weakly_canonical(request.data).filename();
    const std::string page = report_html(evaluation, title.string());
    check_report_destination(request.report);  // again, as the work may have taken long
    replace_file(request.report, page);
  }
  print_evaluation(evaluation, request.listing, request.format);
  return 0;
}

}  // namespace hymm::cli
