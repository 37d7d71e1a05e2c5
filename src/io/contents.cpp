#include "io/contents.h"

#include "core/limits.h"
#include "hymm/files.h"
#include "io/audio.h"
#include "io/format.h"
#include "io/image.h"

namespace hymm {
namespace {

using io::Format;

Image decode_image(io::Input& input, Format format) {
  if (format == Format::heif) fail("is a HEIC or AVIF picture; save it as JPEG or PNG");
  if (format == Format::workbook)
    fail("is a workbook or an archive; save the sheet as CSV, or unpack it");
  if (format == Format::gzip) fail("is compressed; unpack it with gunzip");
  if (format == Format::unknown) {
    fail("is not sound, a picture or a table in a known format; save it as WAV, PNG or UTF-8 CSV");
  }
  const std::string_view bytes = input.hold_all(limits::kFileBytes);
  if (format == Format::png) return io::decode_png(bytes);
  if (format == Format::jpeg) return io::decode_jpeg(bytes);
  return io::decode_picture(bytes, format);
}

io::Contents read_text(io::LineReader lines, double rate) {
  if (io::is_ts_file(lines)) return io::read_ts_file(lines, rate);
  const std::string name = lines.name();
  try {
    io::Table table(std::move(lines));
    if (table.column("path") >= 0) return table;
    return io::read_series_table(table, rate);
  } catch (const Error&) {
    // Advice on tables would mislead the owner of a failed download.
    if (!io::has_media_extension(name)) throw;
    fail("{}: is empty or holds text, not sound or a picture; copy or record it again", name);
  }
}

Signal only_signal(io::Contents contents, std::string_view name) {
  if (auto* signal = std::get_if<Signal>(&contents)) return std::move(*signal);
  auto* entries = std::get_if<std::vector<io::SeriesEntry>>(&contents);
  if (!entries) fail("{}: is a manifest, where one example is needed; name one of its files", name);
  if (entries->size() > 1) {
    fail("{}: holds {} series, where one is needed; give it as the whole data, or split it", name,
         entries->size());
  }
  if (!entries->front().fault.empty()) throw Error(entries->front().fault);
  return std::move(entries->front().series);
}

io::Contents contents_of(io::Input input, double rate) {
  const Format format = io::format_of(input);
  if (format == Format::text) {
    input.check_size(limits::kFileBytes);
    return read_text(io::LineReader(std::move(input)), rate);
  }
  return io::naming_errors(input.name(), [&]() -> Signal {
    if (io::is_sound(format)) return io::read_all(*io::open_sound(input, format));
    return decode_image(input, format);
  });
}

}  // namespace

io::Contents io::read_contents(const std::filesystem::path& path, double rate) {
  return contents_of(Input(path), rate);
}

std::optional<io::Contents> io::read_small_table(const std::filesystem::path& path, double rate) {
  constexpr std::uintmax_t kMostBytes = 256 << 10;
  std::error_code irregular;  // such as a pipe, whose size is then the largest number
  if (path == "-" || std::filesystem::file_size(path, irregular) > kMostBytes) return std::nullopt;
  Input input(path);
  if (format_of(input) != Format::text) return std::nullopt;
  return read_text(LineReader(std::move(input)), rate);
}

Signal read_signal(const std::filesystem::path& path, const ReadOptions& options) {
  return only_signal(io::read_contents(path, options.rate), path.native());
}

Signal decode_signal(std::string_view bytes, std::string_view name, const ReadOptions& options) {
  return only_signal(contents_of(io::Input(std::string(bytes), std::string(name)), options.rate),
                     name);
}

std::shared_ptr<const Signal> Example::load() const {
  if (!fault.empty()) throw Error(fault);
  return signal ? signal : std::make_shared<const Signal>(read_signal(path, {.rate = rate}));
}

}  // namespace hymm
