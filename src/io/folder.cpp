#include "io/folder.h"

#include <charconv>

#include "core/fail.h"
#include "hymm/files.h"
#include "io/format.h"
#include "io/text.h"

namespace hymm {
namespace {

bool is_system_folder(std::string_view name) {
  return name.starts_with('.') ||
         io::is_one_of(name, {"__MACOSX", "@eaDir", "$RECYCLE.BIN", "__pycache__",
                              "System Volume Information", "lost+found"});
}

/// Anything else is taken for an example, so that a file that cannot be read is reported.
bool is_clutter(std::string_view name, bool among_media) {
  if (name.starts_with('.') || name.starts_with("~$") || name.ends_with('~')) return true;
  if (io::has_media_extension(name)) return false;
  const std::string extension = io::extension_of(name);
  const std::string stem = io::lower_case(name.substr(0, name.find('.')));
  if (io::is_one_of(extension, {"", "txt"}) &&
      io::is_one_of(stem, {"readme", "license", "licence", "copying", "notes", "icon\r"})) {
    return true;
  }
  if (among_media && io::is_one_of(extension, {"txt", "lab", "textgrid"}))
    return true;  // transcripts
  return name.ends_with(":Zone.Identifier") ||
         io::is_one_of(extension,
                       {"db",  "ini",  "lnk",      "url",   "md",    "rst",        "rtf", "pdf",
                        "doc", "docx", "odt",      "html",  "json",  "xml",        "xmp", "yaml",
                        "yml", "toml", "py",       "ipynb", "sh",    "bak",        "tmp", "aup3",
                        "pkf", "asd",  "reapeaks", "hymm",  "model", "safetensors"});
}

/// The byte that the escape at the start of `text` stands for, if it is one.
std::optional<char> escaped_byte(std::string_view text) {
  unsigned value = 0;
  if (text.size() < 3 || text[0] != '%') return std::nullopt;
  const char* end = text.data() + 3;
  if (std::from_chars(text.data() + 1, end, value, 16).ptr != end) return std::nullopt;
  return static_cast<char>(value);
}

}  // namespace

std::string folder_name_of(std::string_view label) {
  std::string name;
  for (std::size_t i = 0; i < label.size(); ++i) {
    const char c = label[i];
    const bool escape = c == '/' || c == '\\' || io::is_control(c) ||
                        escaped_byte(label.substr(i)) || (i == 0 && is_system_folder(label));
    name += escape ? fmt::format("%{:02X}", static_cast<unsigned char>(c)) : std::string(1, c);
  }
  return name;
}

std::string label_of_folder(std::string_view name) {
  std::string label;
  while (!name.empty()) {
    const auto byte = escaped_byte(name);
    label += byte.value_or(name[0]);
    name.remove_prefix(byte ? 3 : 1);
  }
  return label;
}

namespace io {

std::vector<FolderEntry> list_folder(const std::filesystem::path& folder, int& ignored) {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code broken_link;  // it stays in, to be reported when it is read
    entries.push_back({entry->path().filename().native(), entry->is_directory(broken_link)});
  }
  if (error) fail("{}: cannot be listed ({}); check the folder", folder.native(), error.message());

  const bool has_media = std::ranges::any_of(entries, has_media_extension, &FolderEntry::name);
  ignored += static_cast<int>(std::erase_if(entries, [&](const FolderEntry& entry) {
    return entry.is_folder ? is_system_folder(entry.name) : is_clutter(entry.name, has_media);
  }));
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

FolderWalk::FolderWalk(const std::filesystem::path& folder, int& ignored) : ignored_(ignored) {
  enter(folder);
}

void FolderWalk::enter(const std::filesystem::path& folder) {
  for (const Level& above : levels_) {
    std::error_code unreadable;
    if (std::filesystem::equivalent(above.folder, folder, unreadable)) {
      fail("{}: is a link to a folder that holds it; remove the link", folder.native());
    }
  }
  levels_.push_back({folder, list_folder(folder, ignored_)});
}

std::optional<std::filesystem::path> FolderWalk::next() {
  while (!levels_.empty()) {
    Level& level = levels_.back();
    if (level.done == level.entries.size()) {
      levels_.pop_back();
      continue;
    }
    const FolderEntry& entry = level.entries[level.done++];
    std::filesystem::path path = level.folder / entry.name;
    if (!entry.is_folder) return path;
    enter(path);
  }
  return std::nullopt;
}

}  // namespace io
}  // namespace hymm
