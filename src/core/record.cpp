#include "core/record.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/numeric.h"

namespace hymm {
namespace {

void check_field(bool holds, std::string_view key, std::string_view fault) {
  if (!holds) fail("the model is damaged: its field \"{}\" {}; train it again", key, fault);
}

bool fits(int size, int wanted) { return wanted == Record::kAny ? size > 0 : size == wanted; }

}  // namespace

void check_loaded(bool holds, std::string_view what) {
  if (!holds) fail("the model is damaged: expected {}; train it again", what);
}

template <class T>
const T& Record::get(std::string_view key) const {
  const auto field = fields_.find(key);
  check_field(field != fields_.end(), key, "is missing");
  // An empty list does not say what it is a list of.
  if constexpr (std::is_same_v<T, std::vector<Record>> ||
                std::is_same_v<T, std::vector<std::string>>) {
    static const T kNone;
    const auto* records = std::get_if<std::vector<Record>>(&field->second);
    const auto* texts = std::get_if<std::vector<std::string>>(&field->second);
    if ((records && records->empty()) || (texts && texts->empty())) return kNone;
  }
  check_field(std::holds_alternative<T>(field->second), key, "has the wrong type");
  return std::get<T>(field->second);
}

Record::Record(std::string_view type) { set("type", std::string(type)); }

Record& Record::put(std::string_view key, Value value) {
  fields_.insert_or_assign(std::string(key), std::move(value));
  return *this;
}

Record& Record::set(std::string_view key, double value) { return put(key, value); }
Record& Record::set(std::string_view key, std::string value) { return put(key, std::move(value)); }
Record& Record::set(std::string_view key, Matrix value) { return put(key, std::move(value)); }

Record& Record::set(std::string_view key, std::vector<std::string> value) {
  return put(key, std::move(value));
}

Record& Record::set(std::string_view key, const std::vector<float>& value) {
  return put(key, Matrix(as_row(value)));
}

Record& Record::set(std::string_view key, const std::vector<int>& value) {
  return set(key, std::vector<float>(value.begin(), value.end()));  // exact up to 2^24
}

Record& Record::set(std::string_view key, Record value) {
  std::vector<Record> one;
  one.push_back(std::move(value));
  return put(key, std::move(one));
}

Record& Record::set(std::string_view key, std::vector<Record> value) {
  return put(key, std::move(value));
}

double Record::number(std::string_view key, double lowest, double highest) const {
  const double value = get<double>(key);
  check_field(value >= lowest && value <= highest, key, "is out of range");
  return value;
}

int Record::integer(std::string_view key, int lowest, int highest) const {
  const double value = number(key, lowest, highest);
  check_field(value == std::floor(value), key, "is not a whole number");
  return static_cast<int>(value);
}

const std::string& Record::text(std::string_view key) const { return get<std::string>(key); }

const std::vector<std::string>& Record::texts(std::string_view key) const {
  return get<std::vector<std::string>>(key);
}

const Matrix& Record::matrix(std::string_view key, int rows, int cols) const {
  const auto& value = get<Matrix>(key);
  check_field(fits(value.rows(), rows) && fits(value.cols(), cols), key, "has the wrong shape");
  return value;
}

std::vector<float> Record::floats(std::string_view key, int size) const {
  const auto values = matrix(key, 1, size).values();
  return {values.begin(), values.end()};
}

std::vector<int> Record::integers(std::string_view key, int size, int lowest, int highest) const {
  const auto values = matrix(key, 1, size).values();
  const auto in_range = [&](double v) { return v >= lowest && v <= highest && v == std::floor(v); };
  check_field(std::ranges::all_of(values, in_range), key, "is out of range");
  return {values.begin(), values.end()};
}

const Record& Record::child(std::string_view key) const {
  const auto& list = children(key);
  check_field(list.size() == 1, key, "is not one record");
  return list.front();
}

const std::vector<Record>& Record::children(std::string_view key) const {
  return get<std::vector<Record>>(key);
}

}  // namespace hymm
