#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "cli/verbs.h"
#include "hymm/error.h"
#include "hymm/files.h"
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

/// A picture may replace an earlier one, but neither its own input nor a file of another kind.
void check_picture_destination(const std::string& picture, const std::string& input) {
  std::error_code missing;
  if (!std::filesystem::exists(picture, missing)) return;
  std::string start(4, '\0');
  if (std::filesystem::is_regular_file(picture, missing))
    std::ifstream(picture).read(start.data(), 4);
  if (start != "\x89PNG" || std::filesystem::equivalent(picture, input, missing)) {
    throw Error(
        fmt::format("{}: the picture would replace this file; choose another name", picture));
  }
}

}  // namespace

int inspect_verb(Arguments& arguments) {
  std::string model_path;
  std::string file;
  std::string picture;
  Format format = Format::table;
  ReadOptions read;
  arguments.add("MODEL", model_path, "A model file", Arguments::Need::required);
  arguments.add("FILE", file, "An input, to see its candidates and what each member says");
  arguments.add("--picture", picture,
                "A PNG file to draw in: what the front end saw of FILE, and how an HMM aligned it");
  arguments.add(format);
  arguments.add(read, false);
  arguments.parse();
  if (!picture.empty()) {
    if (file.empty()) throw OptionError("--picture needs a FILE to draw; see hymm inspect --help");
    check_picture_destination(picture, file);
  }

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
  if (!picture.empty()) replace_file(picture, recognizer.picture(signal));
  return 0;
}

}  // namespace hymm::cli
