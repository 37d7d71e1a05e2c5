// From files and the rows of manifests to examples.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "hymm/data.h"
#include "io/series_file.h"
#include "io/table.h"

namespace hymm::io {

/// An example that is read when it is loaded.
Example example_in_file(std::filesystem::path path, double rate);
/// The series of one file, named `file#id` if there are several.
std::vector<Example> examples_of(std::vector<SeriesEntry> entries,
                                 const std::filesystem::path& path);

/// The examples that a table with a `path` column lists.
class Manifest {
 public:
  Manifest(Table table, const std::filesystem::path& path, double rate);

  /// A row at fault comes out with its `fault`. Throws Error if the rest cannot be read.
  std::optional<Example> next();
  const Table& table() const { return table_; }

 private:
  Table table_;
  std::string folder_;  // with its last slash, or empty
  double rate_;
  int path_;
  int label_;
  int group_;
};

/// Gives an example that has no group the one in its file's name. Throws Error if there is none.
using GroupFinder = std::function<void(Example&)>;
/// `pattern` is as in ReadOptions; if it is empty, the result does nothing.
GroupFinder group_finder(const std::string& pattern);

}  // namespace hymm::io
