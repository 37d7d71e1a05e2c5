// A model must be refused, or work. Changed bytes seldom get past the container, so most mutations
// change one field of one record, and the checksum is always made right.
#include <array>

#include "checks.h"
#include "core/random.h"
#include "hymm/recognizer.h"
#include "io/model_file.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace hymm::fuzz {
namespace {

template <class Items>
auto& any_of(Items& items, Random& random) {
  return items[random.below(length(items))];
}

double other_number(double value, Random& random) {
  const std::array choices{
      0.0,    1.0,  -1.0, 2.0,     value + 1, value - 1, value * 2, std::floor(value / 2),
      -value, 64.0, 1e3,  4'096.0, 1e6,       2e9,       1e-30,     3e38};
  return std::clamp(any_of(choices, random), -3e38, 3e38);
}

/// Gives a record with one thing changed. Texts and records are replaced by others of the model.
class Mutator {
 public:
  Mutator(const Record& model, unsigned seed) : random_(seed) {
    collect(model);
    target_ = any_of(fields_, random_);
  }

  Record copy(const Record& record) {
    Record result;
    for (const auto& field : record.fields()) {
      const bool is_target = &field.second == target_;
      if (is_target && random_.chance(0.05F)) continue;
      std::visit(
          [&](const auto& value) {
            result.set(field.first, is_target ? changed(value) : kept(value));
          },
          field.second);
    }
    return result;
  }

 private:
  void collect(const Record& record) {
    records_.push_back(&record);
    for (const auto& [key, value] : record.fields()) {
      fields_.push_back(&value);
      if (const auto* text = std::get_if<std::string>(&value)) texts_.push_back(*text);
      if (const auto* children = std::get_if<std::vector<Record>>(&value)) {
        for (const Record& child : *children) collect(child);
      }
    }
  }

  template <class Value>
  Value kept(const Value& value) {
    return value;
  }
  std::vector<Record> kept(const std::vector<Record>& children) {
    std::vector<Record> copies;
    copies.reserve(children.size());
    for (const Record& child : children) copies.push_back(copy(child));
    return copies;
  }

  double changed(double value) { return other_number(value, random_); }
  std::string changed(const std::string& /*text*/) { return any_of(texts_, random_); }

  Matrix changed(const Matrix& matrix) {
    if (matrix.empty()) return {1, 1};
    Matrix result = matrix;
    float& value = result.values()[random_.below(length(result.values()))];
    const auto other = static_cast<float>(other_number(value, random_));
    if (random_.chance(0.4F)) {
      value = other;
    } else if (random_.chance(0.3F)) {
      std::ranges::fill(result.values(), other);
    } else {
      const auto other_size = [&](int size) {
        const std::array sizes{size, size, size, size + 1, size - 1, size / 2, size * 2, 1};
        return any_of(sizes, random_);
      };
      result = Matrix(other_size(matrix.rows()), other_size(matrix.cols()));
      for (std::size_t i = 0; i < result.size(); ++i)
        result.data()[i] = matrix.data()[i % matrix.size()];
    }
    return result;
  }

  template <class Item>
  std::vector<Item> changed(std::vector<Item> items) {
    if (items.empty()) return items;
    if (random_.chance(0.3F)) {
      items.pop_back();
    } else if (random_.chance(0.5F)) {
      items.push_back(Item(any_of(items, random_)));
    } else if constexpr (std::is_same_v<Item, Record>) {
      any_of(items, random_) = *any_of(records_, random_);
    }
    return items;
  }

  Random random_;
  std::vector<const Record*> records_;
  std::vector<const Record::Value*> fields_;
  std::vector<std::string> texts_{""};
  const Record::Value* target_ = nullptr;
};

/// One that suits the seeds of make_seeds.py.
Signal signal_for(InputKind kind) {
  if (kind == InputKind::speech) {
    Audio audio{std::vector<float>(2'400), 8'000};
    for (int i = 400; i < 2'000; ++i) audio.samples[i] = 0.3F * std::sin(2e-4F * square(float(i)));
    return audio;
  }
  if (kind == InputKind::character || kind == InputKind::signature) {
    Image image{24, 24, std::vector<std::uint8_t>(24 * 24, 255)};
    for (int i = 4; i < 20; ++i) image.pixels[i * 24 + i] = image.pixels[i * 24 + 5] = 0;
    return image;
  }
  Series series{Matrix(20, 2), {}, 50};
  for (int i = 0; i < 40; ++i) series.values.data()[i] = std::sin(0.3F * float(i));
  return series;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  std::string bytes = bytes_of(data, size);
  io::seal_model(bytes);
  try {
    const Record model = io::decode_model(bytes);
    if (seed % 8 != 0 && !model.fields().empty()) {
      bytes = io::encode_model(Mutator(model, seed).copy(model));
      if (bytes.size() <= most) return bytes.copy(reinterpret_cast<char*>(data), most);
    }
  } catch (const Error&) {
    // It has no fields left to change.
  }
  return LLVMFuzzerMutate(data, size, most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string bytes = bytes_of(data, size);
  io::seal_model(bytes);
  allow_refusal([&] {
    const Recognizer recognizer = Recognizer::from_bytes(bytes);
    const Signal signal = signal_for(recognizer.input());
    const Answer answer = recognizer.recognize(signal);
    require(answer.probabilities.size() == recognizer.classes().size());
    recognizer.verify(signal, answer.best);
    recognizer.opinions(signal);
  });
  return 0;
}

}  // namespace hymm::fuzz
