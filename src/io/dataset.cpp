#include <set>

#include "core/limits.h"
#include "hymm/files.h"
#include "io/contents.h"
#include "io/folder.h"
#include "io/format.h"
#include "io/listing.h"
#include "io/text.h"

namespace hymm {
namespace {

void add_example(Dataset& dataset, Example example, const std::filesystem::path& source) {
  if (dataset.examples.size() == limits::kExamples) {
    fail("{}: has more than the limit of {} examples; use fewer", source.native(),
         limits::kExamples);
  }
  dataset.examples.push_back(std::move(example));
}

void add_class(Dataset& dataset, const std::filesystem::path& folder, double rate) {
  const std::string label = label_of_folder(folder.filename().native());
  if (!io::is_utf8(label)) fail("{}: its name is not UTF-8 text; rename it", folder.native());
  const std::size_t before = dataset.examples.size();
  io::FolderWalk walk(folder, dataset.ignored_files);
  while (auto path = walk.next()) {
    add_example(dataset, io::example_in_file(std::move(*path), rate), folder.parent_path());
    dataset.examples.back().label = label;
  }
  if (dataset.examples.size() == before && label != kUnknownLabel) {
    fail("{}: this class has no examples; add some, or remove the folder", folder.native());
  }
}

Dataset read_class_folders(const std::filesystem::path& folder, double rate) {
  Dataset dataset;
  const auto entries = io::list_folder(folder, dataset.ignored_files);
  if (std::ranges::none_of(entries, &io::FolderEntry::is_folder)) {
    fail(
        "{}: has no class folders; put each class's examples in a folder named after it, or give "
        "a manifest",
        folder.native());
  }
  for (const io::FolderEntry& entry : entries) {
    if (entry.is_folder) {
      add_class(dataset, folder / entry.name, rate);
    } else if (io::has_media_extension(entry.name)) {
      fail("{}: is in no class folder; move it into one, or away", (folder / entry.name).native());
    } else {
      ++dataset.ignored_files;
    }
  }
  return dataset;
}

Dataset read_manifest(io::Table table, const std::filesystem::path& path, double rate) {
  if (table.column("label") < 0) fail("{}: has no `label` column; add one", table.name());
  Dataset dataset;
  io::Manifest manifest(std::move(table), path, rate);
  while (auto example = manifest.next()) {
    if (!example->fault.empty()) throw Error(example->fault);
    if (example->label.empty()) {
      io::fail_at(path.native(), manifest.table().line(), "has no label; fill it in, or write {}",
                  kUnknownLabel);
    }
    add_example(dataset, std::move(*example), path);
  }
  return dataset;
}

Dataset read_labelled_file(const std::filesystem::path& path, double rate) {
  io::Contents contents = io::read_contents(path, rate);
  if (auto* table = std::get_if<io::Table>(&contents))
    return read_manifest(std::move(*table), path, rate);
  auto* entries = std::get_if<std::vector<io::SeriesEntry>>(&contents);
  if (!entries)
    fail("{}: is one example; give a folder of class folders, or a manifest", path.native());
  if (std::ranges::all_of(*entries, &std::string::empty, &io::SeriesEntry::label)) {
    fail("{}: has no labels; add a `label` column, or give a folder of class folders",
         path.native());
  }
  for (const io::SeriesEntry& entry : *entries) {
    if (!entry.label.empty()) continue;
    if (!entry.fault.empty()) throw Error(entry.fault);
    io::fail_at(path.native(), entry.line, "has no label; fill it in, or write {}", kUnknownLabel);
  }
  return {io::examples_of(std::move(*entries), path)};
}

}  // namespace

Dataset read_dataset(const std::filesystem::path& path, const ReadOptions& options) {
  const io::GroupFinder find_group = io::group_finder(options.group_pattern);
  std::error_code missing;
  Dataset dataset = std::filesystem::is_directory(path, missing)
                        ? read_class_folders(path, options.rate)
                        : read_labelled_file(path, options.rate);
  if (dataset.examples.empty()) fail("{}: has no examples; add some", path.native());
  std::set<std::string_view> classes;
  for (Example& example : dataset.examples) {
    find_group(example);
    if (example.label != kUnknownLabel) classes.insert(example.label);
    if (classes.size() > limits::kClasses) {
      fail("{}: has more than the limit of {} classes; check its labels", path.native(),
           limits::kClasses);
    }
  }
  return dataset;
}

}  // namespace hymm
