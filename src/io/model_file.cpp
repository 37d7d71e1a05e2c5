#include "io/model_file.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <nlohmann/json.hpp>

#include "core/fail.h"
#include "core/half.h"
#include "core/hash.h"
#include "core/limits.h"
#include "core/numeric.h"
#include "io/file.h"

namespace hymm::io {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors is little-endian");

using Json = nlohmann::json;

// The header always opens with the same bytes, so they can be checked before it is parsed.
constexpr std::size_t kLengthBytes = 8;
constexpr std::string_view kFormat = R"({"__metadata__":{"format":"hymm","version":")";
constexpr std::string_view kVersion = R"(1","checksum":")";
constexpr std::size_t kChecksumAt = kLengthBytes + kFormat.size() + kVersion.size();
constexpr std::size_t kChecksumDigits = 16;
constexpr int kDeepestRecord = 32;

bool starts_as_model(std::string_view bytes) {
  return bytes.size() > kLengthBytes && bytes.substr(kLengthBytes).starts_with(kFormat);
}

/// Of every byte but the checksum's own.
std::string checksum_of(std::string_view bytes) {
  const auto all = std::as_bytes(std::span(bytes));
  const auto before = hash_bytes(all.first(kChecksumAt));
  return fmt::format("{:016x}", hash_bytes(all.subspan(kChecksumAt + kChecksumDigits), before));
}

using TensorToJson = std::function<Json(const std::string& name, const Matrix&)>;

Json number_to_json(const std::string& name, double value) {
  if (!std::isfinite(value)) fail("the model's field \"{}\" is not finite", name);
  const bool whole = value == std::floor(value) && std::abs(value) < 0x1p53;
  return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json record_to_json(const Record& record, const std::string& prefix, const TensorToJson& tensor) {
  Json object = Json::object();
  for (const auto& [key, value] : record.fields()) {
    const std::string name = prefix + key;
    Json& field = object[key];
    if (const auto* number = std::get_if<double>(&value)) {
      field = number_to_json(name, *number);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
      field = *text;
    } else if (const auto* texts = std::get_if<std::vector<std::string>>(&value)) {
      field = *texts;
    } else if (const auto* matrix = std::get_if<Matrix>(&value)) {
      field = tensor(name, *matrix);
    } else {
      field = Json::array();
      for (const Record& child : std::get<std::vector<Record>>(value)) {
        field.push_back(record_to_json(child, fmt::format("{}.{}.", name, field.size()), tensor));
      }
    }
  }
  return object;
}

std::string json_text(const Json& json, int indent = -1) {
  try {
    return json.dump(indent);
  } catch (const Json::type_error&) {
    fail("a label or a column name is not UTF-8 text; rename it");
  }
}

struct NamedTensor {
  std::string name;
  const Matrix* values;
  bool half;
};

void append_values(const NamedTensor& tensor, std::string& data) {
  const auto append = [&](auto values) {
    data.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  };
  if (!tensor.half) return append(tensor.values->values());
  std::vector<std::uint16_t> halves(tensor.values->size());
  std::ranges::transform(tensor.values->values(), halves.begin(), to_half_bits);
  append(std::span(halves));
}

/// Builds records from their JSON and the tensors that it names.
class RecordReader {
 public:
  RecordReader(const Json& header, std::string_view data)
      : header_(header), data_(data), unread_(data.size()) {}

  Record read(const Json& object, int depth = 0) {
    check_loaded(object.is_object() && depth < kDeepestRecord, "a record");
    Record record;
    for (const auto& [key, field] : object.get_ref<const Json::object_t&>()) {
      if (field.is_number()) {
        record.set(key, field.get<double>());
      } else if (field.is_string()) {
        record.set(key, field.get<std::string>());
      } else if (!field.is_array()) {
        record.set(key, tensor(header_.at(field.at("tensor").get_ref<const std::string&>())));
      } else if (!field.empty() && field.front().is_string()) {
        record.set(key, field.get<std::vector<std::string>>());
      } else {
        std::vector<Record> children;
        for (const Json& child : field) children.push_back(read(child, depth + 1));
        record.set(key, std::move(children));
      }
    }
    return record;
  }

 private:
  static std::pair<std::size_t, std::size_t> two_sizes(const Json& list) {
    const auto is_size = [](const Json& item) {
      return item.is_number_unsigned() && item.get<std::uint64_t>() <= limits::kModelBytes;
    };
    check_loaded(list.is_array() && list.size() == 2 && is_size(list[0]) && is_size(list[1]),
                 "a pair of sizes");
    return {list[0].get<std::size_t>(), list[1].get<std::size_t>()};
  }

  Matrix tensor(const Json& entry) {
    const auto& type = entry.at("dtype").get_ref<const std::string&>();
    const bool half = type == "F16";
    const auto [rows, cols] = two_sizes(entry.at("shape"));
    const auto [begin, end] = two_sizes(entry.at("data_offsets"));
    const std::size_t size = rows * cols * (half ? 2 : 4);
    check_loaded(half || type == "F32", "tensors of F16 or F32");
    // Counting what is unread stops many fields from each claiming the same large tensor.
    check_loaded(begin + size == end && end <= data_.size() && size <= unread_,
                 "tensors that lie side by side in the file");
    unread_ -= size;

    Matrix matrix = Matrix::uninitialized(static_cast<int>(rows), static_cast<int>(cols));
    const char* from = data_.data() + begin;
    const bool finite = half ? unpack<std::uint16_t>(from, matrix.values())
                             : unpack<std::uint32_t>(from, matrix.values());
    check_loaded(finite, "finite numbers");
    return matrix;
  }

  /// Copies, widens and checks in one pass. Returns whether every value is finite.
  template <class Bits>
  static bool unpack(const char* from, std::span<float> to) {
    constexpr std::uint32_t kExponent = sizeof(Bits) == 2 ? 0x7C00 : 0x7F800000;
    unsigned faults = 0;
    for (std::size_t i = 0; i < to.size(); ++i) {
      Bits bits = 0;
      std::memcpy(&bits, from + i * sizeof bits, sizeof bits);
      faults |= static_cast<unsigned>((bits & kExponent) == kExponent);
      if constexpr (sizeof(Bits) == 2) {
        to[i] = from_half_bits(bits);
      } else {
        to[i] = std::bit_cast<float>(bits);
      }
    }
    return faults == 0;
  }

  const Json& header_;
  std::string_view data_;
  std::size_t unread_;
};

}  // namespace

void seal_model(std::string& bytes) {
  if (starts_as_model(bytes) && bytes.size() >= kChecksumAt + kChecksumDigits) {
    bytes.replace(kChecksumAt, kChecksumDigits, checksum_of(bytes));
  }
}

std::string encode_model(const Record& record) {
  std::vector<NamedTensor> tensors;
  const Json tree = record_to_json(record, "", [&](const std::string& name, const Matrix& matrix) {
    if (!all_finite(matrix.values())) fail("the model's tensor \"{}\" is not finite", name);
    tensors.push_back({name, &matrix, all_half(matrix.values())});
    return Json{{"tensor", name}};
  });
  // Floats go first, so that every value is aligned for readers that map the file.
  std::ranges::stable_sort(tensors, {}, &NamedTensor::half);

  std::string header = fmt::format(R"({}{}{:016x}","record":{}}})", kFormat, kVersion, 0,
                                   json_text(json_text(tree)));
  std::string data;
  for (const NamedTensor& tensor : tensors) {
    const std::size_t begin = data.size();
    append_values(tensor, data);
    header += fmt::format(R"(,{}:{{"dtype":"{}","shape":[{},{}],"data_offsets":[{},{}]}})",
                          json_text(tensor.name), tensor.half ? "F16" : "F32",
                          tensor.values->rows(), tensor.values->cols(), begin, data.size());
  }
  header += '}';
  header.append(-header.size() % kLengthBytes, ' ');
  if (header.size() > limits::kModelHeaderBytes ||
      kLengthBytes + header.size() + data.size() > limits::kModelBytes) {
    fail("the model is past the size limit; train on fewer classes or examples");
  }

  const std::uint64_t header_size = header.size();
  std::string bytes(reinterpret_cast<const char*>(&header_size), kLengthBytes);
  bytes.append(header).append(data);
  seal_model(bytes);
  return bytes;
}

Record decode_model(std::string_view bytes) {
  if (!starts_as_model(bytes)) fail("is not a hymm model; make one with `hymm train`");
  const bool has_checksum = bytes.size() >= kChecksumAt + kChecksumDigits;
  if (has_checksum && !bytes.substr(kLengthBytes + kFormat.size()).starts_with(kVersion)) {
    fail("the model has a later format than this hymm reads; upgrade hymm, or train it again");
  }
  if (!has_checksum || bytes.substr(kChecksumAt, kChecksumDigits) != checksum_of(bytes)) {
    fail("the model is cut short or altered (its checksum is wrong); copy or train it again");
  }

  std::uint64_t header_size = 0;
  std::memcpy(&header_size, bytes.data(), kLengthBytes);
  bytes.remove_prefix(kLengthBytes);
  check_loaded(header_size <= bytes.size() && header_size <= limits::kModelHeaderBytes,
               "a header that fits the file");
  try {
    const Json header = Json::parse(bytes.substr(0, header_size));
    const auto& tree = header.at("__metadata__").at("record").get_ref<const std::string&>();
    return RecordReader(header, bytes.substr(header_size)).read(Json::parse(tree));
  } catch (const Json::exception&) {
    fail("the model is damaged: its header is malformed; train it again");
  }
}

std::string describe_model(const Record& record) {
  const auto shape = [](const std::string& /*name*/, const Matrix& matrix) {
    return Json{{"shape", {matrix.rows(), matrix.cols()}}};
  };
  return json_text(record_to_json(record, "", shape), 2);
}

Record read_model(const std::filesystem::path& path) {
  Input file(path);
  if (starts_as_model(file.hold(kChecksumAt))) file.hold_all(limits::kModelBytes);
  return naming_errors(file.name(), [&] { return decode_model(file.held()); });
}

void check_model_destination(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored)) {
    std::string start;
    const bool regular = std::filesystem::is_regular_file(path, ignored);
    if (regular) start = Input(std::filesystem::absolute(path)).hold(kChecksumAt);
    // An empty file, such as one from mktemp, has nothing to lose.
    if (!regular || !(start.empty() || starts_as_model(start))) {
      fail("{}: exists and is not a hymm model; choose another name, or remove it", path.native());
    }
  }
  check_writable(path);
}

}  // namespace hymm::io
