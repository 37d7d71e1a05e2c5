#include "hymm/report.h"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "core/fail.h"
#include "evaluation/page_files.h"
#include "evaluation/report_data.h"

namespace hymm {
namespace {

/// Every report starts so, which is how one is known again.
constexpr std::string_view kReportStart = "<!doctype html>\n<!-- hymm evaluation report -->\n";

/// Modules within one page cannot import each other, so they become one.
std::string join_modules(std::initializer_list<std::string_view> names) {
  std::string script;
  for (const std::string_view name : names) {
    std::istringstream lines{std::string(evaluation::page_file(name))};
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("import ")) script += line + '\n';
    }
  }
  return script;
}

/// Without "<", no label can close the script element that holds the JSON.
std::string escape_for_script(std::string_view json) {
  std::string escaped;
  for (const char c : json) {
    if (c == '<') {
      escaped += "\\u003c";
    } else {
      escaped += c;
    }
  }
  return escaped;
}

bool is_empty_or_report(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string start(kReportStart.size(), '\0');
  file.read(start.data(), std::ssize(start));
  return file.is_open() && (file.gcount() == 0 || start == kReportStart);
}

}  // namespace

std::string report_html(const Evaluation& evaluation, std::string_view title) {
  using evaluation::page_file;
  return fmt::format(
      "{}<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>Evaluation</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n{}{}</style>\n"
      "<noscript>This report needs JavaScript.</noscript>\n"
      "<script id=\"data\" type=\"application/json\">{}</script>\n"
      "<script type=\"module\">\n{}</script>\n</html>\n",
      kReportStart, page_file("theme.css"), page_file("report.css"),
      escape_for_script(evaluation::report_data(evaluation, title)),
      join_modules({"dom.js", "charts.js", "advice.js", "examples.js", "report.js"}));
}

void check_report_destination(const std::filesystem::path& path) {
  std::error_code ignored;
  const auto status = std::filesystem::status(path, ignored);
  if (exists(status) && !(is_regular_file(status) && is_empty_or_report(path))) {
    fail("{}: this exists and is not a report; choose another name", path.string());
  }
  const std::filesystem::path folder = path.parent_path() / ".";
  if (access(folder.c_str(), W_OK) != 0) {
    fail("{}: its folder is missing or cannot be written; choose another", path.string());
  }
}

}  // namespace hymm
