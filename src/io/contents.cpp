#include "io/contents.h"

#include "core/limits.h"
#include "hymm/files.h"
#include "io/audio.h"
#include "io/format.h"
#include "io/image.h"

namespace hymm {
namespace {

using io::Format;

Signal decode_format(std::string_view bytes, Format format) {
  switch (format) {
    case Format::wav:
      return io::decode_wav(bytes);
    case Format::mp3:
      return io::decode_mp3(bytes);
    case Format::other_sound:
      return io::decode_sound(bytes);
    case Format::mp4:
      return io::decode_with_ffmpeg(bytes, "mov");
    case Format::matroska:
      return io::decode_with_ffmpeg(bytes, "matroska");
    case Format::aac:
      return io::decode_with_ffmpeg(bytes, "aac");
    case Format::amr:
      return io::decode_with_ffmpeg(bytes, "amr");
    case Format::wma:
      return io::decode_with_ffmpeg(bytes, "asf");
    case Format::png:
      return io::decode_png(bytes);
    case Format::jpeg:
      return io::decode_jpeg(bytes);
    case Format::bmp:
    case Format::gif:
    case Format::other_picture:
      return io::decode_picture(bytes, format);
    case Format::heif:
      fail("is a HEIC or AVIF picture; save it as JPEG or PNG");
    case Format::workbook:
      fail("is a workbook or an archive; save the sheet as CSV, or unpack it");
    case Format::gzip:
      fail("is compressed; unpack it with gunzip");
    case Format::text:
    case Format::unknown:
      break;
  }
  fail("is not sound, a picture or a table in a known format; save it as WAV, PNG or UTF-8 CSV");
}

Signal decode_media(std::string_view bytes, Format format, std::string_view name) {
  try {
    return decode_format(bytes, format);
  } catch (const Error& error) {
    fail("{}: {}", name, error.what());
  }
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

}  // namespace

io::Contents io::read_contents(const std::filesystem::path& path, double rate) {
  constexpr std::size_t kFirstRead = 1 << 17;  // all of most files
  InputFile file(path);
  file.check_size(limits::kFileBytes);
  std::string bytes;
  file.fill(bytes, file.size() ? kFirstRead : 128);
  const Format format = format_of(bytes);
  if (format == Format::text) return read_text({std::move(file), std::move(bytes)}, rate);
  if (format != Format::unknown) file.append_rest(bytes, limits::kFileBytes);
  return decode_media(bytes, format, file.name());
}

Signal read_signal(const std::filesystem::path& path, const ReadOptions& options) {
  return only_signal(io::read_contents(path, options.rate), path.native());
}

Signal decode_signal(std::string_view bytes, std::string_view name, const ReadOptions& options) {
  const Format format = io::format_of(bytes);
  if (format != Format::text) return decode_media(bytes, format, name);
  return only_signal(read_text({std::string(bytes), std::string(name)}, options.rate), name);
}

std::shared_ptr<const Signal> Example::load() const {
  if (!fault.empty()) throw Error(fault);
  return signal ? signal : std::make_shared<const Signal>(read_signal(path, {.rate = rate}));
}

}  // namespace hymm
