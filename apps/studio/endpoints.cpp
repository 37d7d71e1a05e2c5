#include "studio/endpoints.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <numeric>

#include "hymm/files.h"
#include "hymm/report.h"
#include "studio/page_files.h"
#include "studio/refusal.h"

namespace hymm::studio {
namespace {

using Json = nlohmann::json;

Reply json_reply(const Json& json) {
  return {json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'};
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

/// For a name that, left out, would mean the whole class.
std::string example_name(const Request& request) {
  std::string name = request.parameter("name");
  if (name.empty()) throw Error("the example is not named; add name=FILE to the address");
  return name;
}

Reply list_classes(const Studio& studio, const Request& /*request*/) {
  const FolderListing listing = studio.folder.list();
  Json classes = Json::array();
  for (const FolderListing::Class& entry : listing.classes) {
    classes.push_back({{"label", entry.label}, {"examples", entry.examples}});
  }
  return json_reply({{"folder", studio.folder.root().filename().string()},
                     {"kind", text_or_null(listing.kind)},
                     {"input", name_of(studio.workshop.options().input)},
                     {"most_upload_bytes", kMostUploadBytes},
                     {"stamp", listing.stamp},
                     {"classes", classes}});
}

Reply add_class(const Studio& studio, const Request& request) {
  studio.folder.add_class(request.parameter("label"));
  return json_reply(Json::object());
}

Reply rename_class(const Studio& studio, const Request& request) {
  studio.folder.rename_class(request.parameter("label"), request.parameter("to"));
  return json_reply(Json::object());
}

Reply remove_class(const Studio& studio, const Request& request) {
  return json_reply({{"ticket", studio.folder.remove(request.parameter("label"), "")}});
}

Reply add_example(const Studio& studio, const Request& request) {
  return json_reply({{"name", studio.folder.add(request.parameter("label"), example_name(request),
                                                request.body)}});
}

Reply relabel_example(const Studio& studio, const Request& request) {
  return json_reply(
      {{"name", studio.folder.relabel(request.parameter("label"), example_name(request),
                                      request.parameter("to"))}});
}

Reply remove_example(const Studio& studio, const Request& request) {
  return json_reply(
      {{"ticket", studio.folder.remove(request.parameter("label"), example_name(request))}});
}

Reply restore(const Studio& studio, const Request& request) {
  studio.folder.restore(request.parameter("ticket"));
  return json_reply(Json::object());
}

Reply show_example(const Studio& studio, const Request& request) {
  const Signal signal = studio.folder.read(request.parameter("label"), example_name(request));
  Thumbnail picture = thumbnail(signal, studio.workshop.options().input);
  return {std::move(picture.bytes), picture.media_type};
}

Reply play_example(const Studio& studio, const Request& request) {
  const Signal signal = studio.folder.read(request.parameter("label"), example_name(request));
  if (!std::holds_alternative<Audio>(signal)) throw Error("this example is not sound");
  return {encode_wav(std::get<Audio>(signal)), "audio/wav"};
}

Json model_json(const Workshop::Model& model) {
  const TrainingSummary& summary = model.trained.summary;
  return {{"stamp", model.stamp},
          {"seconds", model.seconds},
          {"classes", model.trained.recognizer.classes()},
          {"examples", summary.examples},
          {"held_out", summary.held_out},
          {"held_out_right", summary.held_out_right},
          {"weak_classes", summary.weak_classes},
          {"warnings", summary.warnings}};
}

Reply show_status(const Studio& studio, const Request& /*request*/) {
  const Workshop::Status status = studio.workshop.status();
  return json_reply({{"task", text_or_null(status.task)},
                     {"stage", status.stage},
                     {"done", status.done},
                     {"error", text_or_null(status.error)},
                     {"model", status.model ? model_json(*status.model) : Json()},
                     {"report", status.report ? Json{{"stamp", status.report->stamp}} : Json()}});
}

template <void (Workshop::*kOrder)()>
Reply order(const Studio& studio, const Request& request) {
  (studio.workshop.*kOrder)();
  return show_status(studio, request);
}

Recognizer trained_recognizer(const Studio& studio) {
  const auto model = studio.workshop.status().model;
  if (!model) throw Refusal(Refusal::conflict, "there is no model yet; train one first");
  return model->trained.recognizer;
}

Reply predict(const Studio& studio, const Request& request) {
  constexpr std::size_t kCandidates = 5;
  const Recognizer recognizer = trained_recognizer(studio);
  const Answer answer = recognizer.recognize(studio.folder.decode(request.body, "the upload"));
  std::vector<int> ranking(answer.probabilities.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater(), [&](int c) { return answer.probabilities[c]; });
  ranking.resize(std::min(ranking.size(), kCandidates));
  Json candidates = Json::array();
  for (const int c : ranking) {
    candidates.push_back(
        {{"label", recognizer.classes()[c]}, {"probability", answer.probabilities[c]}});
  }
  return json_reply({{"label", text_or_null(answer.label)},
                     {"best", answer.best},
                     {"confidence", answer.confidence},
                     {"candidates", candidates}});
}

Reply download_model(const Studio& studio, const Request& /*request*/) {
  return {trained_recognizer(studio).to_bytes(), "application/octet-stream"};
}

Reply show_report(const Studio& studio, const Request& /*request*/) {
  const auto report = studio.workshop.status().report;
  if (!report) throw Refusal(Refusal::conflict, "there is no report yet; ask for one first");
  return {
      .body = report->page,
      .media_type = "text/html; charset=utf-8",
      .policy = "sandbox allow-scripts; default-src data: 'unsafe-inline'; frame-ancestors 'self'"};
}

Reply show_page_file(const Request& request) {
  const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
  const std::string_view text = page_file(name);
  if (request.method != "GET" || text.empty()) {
    throw Refusal(Refusal::not_found, "there is no such page or endpoint");
  }
  const std::string type = name.ends_with(".js")    ? "text/javascript"
                           : name.ends_with(".css") ? "text/css"
                           : name.ends_with(".svg") ? "image/svg+xml"
                                                    : "text/html";
  return {std::string(text), type + "; charset=utf-8"};
}

struct Endpoint {
  std::string_view method;
  std::string_view path;
  Reply (*answer)(const Studio&, const Request&);
};

constexpr std::array kEndpoints{
    Endpoint{"GET", "/api/classes", list_classes},
    Endpoint{"POST", "/api/classes", add_class},
    Endpoint{"POST", "/api/classes/rename", rename_class},
    Endpoint{"POST", "/api/classes/remove", remove_class},
    Endpoint{"POST", "/api/examples", add_example},
    Endpoint{"POST", "/api/examples/relabel", relabel_example},
    Endpoint{"POST", "/api/examples/remove", remove_example},
    Endpoint{"GET", "/api/examples/picture", show_example},
    Endpoint{"GET", "/api/examples/sound", play_example},
    Endpoint{"POST", "/api/restore", restore},
    Endpoint{"GET", "/api/status", show_status},
    Endpoint{"POST", "/api/train", order<&Workshop::start_training>},
    Endpoint{"POST", "/api/report", order<&Workshop::start_report>},
    Endpoint{"POST", "/api/cancel", order<&Workshop::cancel>},
    Endpoint{"POST", "/api/predict", predict},
    Endpoint{"GET", "/api/model", download_model},
    Endpoint{"GET", "/api/report", show_report},
};

}  // namespace

Reply error_reply(int status, const std::string& message) {
  Reply reply = json_reply({{"error", message}});
  reply.status = status;
  return reply;
}

Reply respond(const Studio& studio, const Request& request) {
  try {
    for (const Endpoint& endpoint : kEndpoints) {
      if (endpoint.method == request.method && endpoint.path == request.path) {
        return endpoint.answer(studio, request);
      }
    }
    return show_page_file(request);
  } catch (const Refusal& refusal) {
    return error_reply(refusal.status(), refusal.what());
  } catch (const Error& error) {
    return error_reply(400, error.what());
  } catch (const std::exception& failure) {
    return error_reply(500, failure.what());
  }
}

}  // namespace hymm::studio
