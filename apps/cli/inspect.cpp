#include <fmt/format.h>

#include <algorithm>

#include "cli/verbs.h"
#include "hymm/error.h"
#include "hymm/recognizer.h"

namespace hymm::cli {
namespace {

void describe_model(const Recognizer& recognizer, Format format) {
  if (format == Format::json) {
    fmt::print("{}\n", recognizer.describe());
    return;
  }
  RowWriter writer(format, {"field", "value", "share"});
  const auto write = [&](const char* field, std::string_view value, const Cell& share = {}) {
    writer.write({std::string(field), std::string(value), share});
  };
  write("input", name_of(recognizer.input()));
  write("method", name_of(recognizer.method()));
  for (const MemberShare& member : recognizer.members()) {
    write("member", member.name, fixed(member.share, 2));
  }
  for (const std::string& label : recognizer.classes()) write("class", label);
  writer.finish();
}

void describe_answer(const Recognizer& recognizer, const Signal& signal, Format format) {
  constexpr std::size_t kCandidates = 5;
  const Answer answer = recognizer.recognize(signal);
  RowWriter writer(format, {"source", "class", "probability"});
  writer.write({std::string("answer"), answer.label, precise(answer.confidence, 3)});

  std::vector<std::pair<double, std::string>> ranking;
  for (std::size_t c = 0; c < answer.probabilities.size(); ++c) {
    ranking.emplace_back(answer.probabilities[c], recognizer.classes()[c]);
  }
  std::ranges::sort(ranking, std::greater());
  ranking.resize(std::min(ranking.size(), kCandidates));
  for (const auto& [probability, label] : ranking) {
    writer.write({std::string("candidate"), label, precise(probability, 3)});
  }
  for (const MemberOpinion& opinion : recognizer.opinions(signal)) {
    writer.write({opinion.member, opinion.best, std::string()});
  }
  writer.finish();
}

}  // namespace

int inspect_verb(Arguments& arguments) {
  std::string model_path;
  std::string file;
  Format format = Format::table;
  ReadOptions read;
  arguments.add("MODEL", model_path, "A model file", Arguments::Need::required);
  arguments.add("FILE", file, "An input, to see its candidates and what each member says");
  arguments.add(format);
  arguments.add(read, false);
  arguments.parse();

  const Recognizer recognizer = Recognizer::load(model_path);
  if (file.empty()) {
    describe_model(recognizer, format);
    return 0;
  }
  const Signal signal = read_signal(file, read);
  try {
    describe_answer(recognizer, signal, format);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file, error.what()));
  }
  return 0;
}

}  // namespace hymm::cli
