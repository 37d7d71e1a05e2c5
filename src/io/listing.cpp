#include "io/listing.h"

#include <regex>

#include "io/text.h"

namespace hymm::io {

Example example_in_file(std::filesystem::path path, double rate) {
  std::string name = path.native();
  return {.name = std::move(name), .path = std::move(path), .rate = rate};
}

std::vector<Example> examples_of(std::vector<SeriesEntry> entries,
                                 const std::filesystem::path& path) {
  std::vector<Example> examples;
  examples.reserve(entries.size());
  for (SeriesEntry& entry : entries) {
    Example example = example_in_file(path, 0);
    if (entries.size() > 1) example.name += '#' + entry.id;
    example.label = std::move(entry.label);
    example.group = std::move(entry.group);
    example.fault = std::move(entry.fault);
    if (example.fault.empty())
      example.signal = std::make_shared<const Signal>(std::move(entry.series));
    examples.push_back(std::move(example));
  }
  return examples;
}

Manifest::Manifest(Table table, const std::filesystem::path& path, double rate)
    : table_(std::move(table)),
      folder_(path.native().substr(0, path.native().rfind('/') + 1)),
      rate_(rate),
      path_(table_.column("path")),
      label_(table_.column("label")),
      group_(table_.column("group")) {
  // The paths in a manifest that comes through a pipe start from the working folder.
  if (is_one_of(folder_, {"/dev/fd/", "/proc/self/fd/"}) || path == "/dev/stdin") folder_.clear();
}

std::optional<Example> Manifest::next() {
  do {
    if (!table_.next()) return std::nullopt;
  } while (table_.cells()[0].starts_with("# "));

  Example example;
  try {
    std::string path(table_.text(path_));
    if (path.empty())
      fail_at(table_.name(), table_.line(), "has no path; fill it in, or remove the row");
    std::ranges::replace(path, '\\', '/');
    if (path == "-") path = "./-";
    example = example_in_file(path.starts_with('/') ? path : folder_ + path, rate_);
    table_.check_width(table_.header().size());
    example.label = table_.text(label_);
    example.group = table_.text(group_);
  } catch (const Error& error) {
    if (example.name.empty()) example.name = fmt::format("{}#{}", table_.name(), table_.line());
    example.fault = error.what();
  }
  return example;
}

GroupFinder group_finder(const std::string& pattern) {
  if (pattern.empty()) return [](Example& /*example*/) {};
  std::regex expression;
  try {
    expression.assign(pattern);
  } catch (const std::regex_error& error) {
    throw OptionError(fmt::format("the group pattern {} is no regular expression: {}",
                                  excerpt(pattern), error.what()));
  }
  if (expression.mark_count() == 0) {
    throw OptionError(fmt::format(
        "the group pattern {} captures nothing; put the group in parentheses", excerpt(pattern)));
  }
  return [expression, pattern](Example& example) {
    if (!example.group.empty() || !example.fault.empty()) return;
    const std::string name = example.path.filename().native();
    std::smatch match;
    if (!std::regex_search(name, match, expression)) {
      fail("{}: its name does not match the group pattern {}; rename it, or change the pattern",
           example.name, excerpt(pattern));
    }
    example.group = match[1];
  };
}

}  // namespace hymm::io
