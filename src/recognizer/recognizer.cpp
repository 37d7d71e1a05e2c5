#include "hymm/recognizer.h"

#include <algorithm>

#include "core/fail.h"
#include "core/numeric.h"
#include "hymm/files.h"
#include "io/model_file.h"
#include "recognizer/model.h"

namespace hymm {

Recognizer Recognizer::load(const std::filesystem::path& path) {
  const Record record = io::read_model(path);
  return naming(path.string(),
                [&] { return Recognizer(std::make_shared<Model>(Model::load(record))); });
}

Recognizer Recognizer::from_bytes(std::string_view bytes) {
  return Recognizer(std::make_shared<Model>(Model::load(io::decode_model(bytes))));
}

void check_model_destination(const std::filesystem::path& path) {
  io::check_model_destination(path);
}

void Recognizer::save(const std::filesystem::path& path) const {
  check_model_destination(path);
  replace_file(path, to_bytes());
}

std::string Recognizer::to_bytes() const { return io::encode_model(model_->save()); }

std::string Recognizer::describe() const { return io::describe_model(model_->save()); }

const std::vector<std::string>& Recognizer::classes() const { return model_->classes; }

InputKind Recognizer::input() const { return model_->front_end->kind(); }

Method Recognizer::method() const { return model_->method; }

std::vector<MemberShare> Recognizer::members() const {
  std::vector<MemberShare> shares;
  shares.reserve(model_->members.size());
  for (int m = 0; m < length(model_->members); ++m) {
    shares.push_back({model_->members[m].name, model_->fusion.share_of(m)});
  }
  return shares;
}

Answer Recognizer::recognize(const Signal& signal) const {
  return model_->recognize(model_->front_end->extract(signal));
}

Verdict Recognizer::verify(const Signal& signal, std::string_view claim,
                           std::optional<double> threshold) const {
  if (claim.empty()) fail("it comes with no claim; name one, as with --as or a label column");
  const auto claimed = std::ranges::find(classes(), claim);
  if (claimed == classes().end()) {
    fail("the claim \"{}\" is not a class of the model; inspect lists them", claim);
  }
  return model_->verify(model_->front_end->extract(signal),
                        static_cast<int>(claimed - classes().begin()), threshold);
}

std::vector<MemberOpinion> Recognizer::opinions(const Signal& signal) const {
  const Pattern pattern = model_->front_end->extract(signal);
  const std::vector<int> every_class = indices(length(classes()));
  std::vector<MemberOpinion> result;
  for (int m = 0; m < length(model_->members); ++m) {
    const Model::NamedMember& named = model_->members[m];
    result.push_back({named.name, model_->fusion.share_of(m),
                      classes()[argmax(named.member->score(pattern, every_class))]});
  }
  return result;
}

bool Recognizer::trained_on(const Signal& signal) const {
  return model_->knows(model_->front_end->extract(signal));
}

}  // namespace hymm
