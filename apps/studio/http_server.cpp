#include "studio/http_server.h"

#include <fmt/format.h>
#include <httplib.h>
#include <sys/socket.h>

#include <algorithm>
#include <memory>

#include "studio/refusal.h"

namespace hymm::studio {
namespace {

constexpr int kServerThreads = 16;  // a browser alone may hold six connections open

/// A page elsewhere can point a name of its own at 127.0.0.1, so the name is what is checked. The
/// port is not: a tunnel may change it.
bool is_loopback_host(const std::string& host) {
  const std::string name = host.substr(0, host.rfind(':'));
  return name == "127.0.0.1" || name == "localhost";
}

/// Scripts send neither header. Browsers send Origin with every POST, and Sec-Fetch-Site with all.
bool is_from_own_page(const httplib::Request& request) {
  if (request.has_header("Origin")) {
    return request.get_header_value("Origin") == "http://" + request.get_header_value("Host");
  }
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  const bool follows_link = request.method == "GET" && request.path == "/";
  return site.empty() || site == "same-origin" || site == "none" || follows_link;
}

void send_reply(Reply reply, httplib::Response& response) {
  response.status = reply.status == 200 ? -1 : reply.status;  // -1: httplib picks 200 or 206
  response.set_header("Content-Security-Policy", reply.policy);
  // Unlike set_content, a provider is not compressed, which over loopback would only cost time.
  const auto body = std::make_shared<const std::string>(std::move(reply.body));
  response.set_content_provider(
      body->size(), reply.media_type,
      [body](std::size_t offset, std::size_t size, httplib::DataSink& sink) {
        // httplib passes on the range that was asked for, unchecked.
        return offset < body->size() &&
               sink.write(body->data() + offset, std::min(size, body->size() - offset));
      });
}

/// httplib's own limit misses chunked and compressed bodies, so the bytes are counted here too.
bool read_body(const httplib::Request& request, const httplib::ContentReader& reader,
               std::string& body) {
  if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding"))
    return true;
  const auto append = [&](const char* data, std::size_t size) {
    return body.append(data, size).size() <= kMostUploadBytes;
  };
  int parts = 0;
  return request.is_multipart_form_data()
             ? reader([&](const httplib::MultipartFormData&) { return ++parts == 1; }, append)
             : reader(append);
}

Request plain_request(const httplib::Request& request) {
  return {request.method, request.path, {request.params.begin(), request.params.end()}};
}

Reply answer_post(const httplib::Request& request, const httplib::Response& response,
                  const httplib::ContentReader& reader, const RequestHandler& handler) {
  Request plain = plain_request(request);
  if (read_body(request, reader, plain.body)) return handler(plain);
  if (response.status == Refusal::too_large || plain.body.size() > kMostUploadBytes) {
    return error_reply(Refusal::too_large, fmt::format("the file is over {} MB; send a smaller one",
                                                       kMostUploadBytes >> 20));
  }
  return error_reply(400, "the upload was cut short, or is not one file; send it again");
}

void add_routes(httplib::Server& server, const RequestHandler& handler) {
  // This comes before a body is read. Only POST goes on, to read its own.
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    using Result = httplib::Server::HandlerResponse;
    if (!is_loopback_host(request.get_header_value("Host")) || !is_from_own_page(request)) {
      send_reply(error_reply(Refusal::forbidden,
                             "the studio answers only its own page, and programs "
                             "on this machine"),
                 response);
    } else if (request.method == "POST") {
      return Result::Unhandled;
    } else {
      send_reply(handler(plain_request(request)), response);
    }
    return Result::Handled;
  });
  server.Post(".*", [&](const httplib::Request& request, httplib::Response& response,
                        const httplib::ContentReader& reader) {
    send_reply(answer_post(request, response, reader, handler), response);
  });
}

}  // namespace

void serve(int port, const RequestHandler& handler, const std::function<void(int)>& on_ready) {
  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(kServerThreads); };
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(kMostUploadBytes);
  // On a kept connection, the unread body of a refused request would be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cross-Origin-Resource-Policy", "same-origin"}});
  int listener = -1;
  server.set_socket_options([&](int socket) {
    listener = socket;
    const int yes =
        1;  // in place of httplib's SO_REUSEPORT, which would let two studios share a port
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  add_routes(server, handler);

  if (port == 0) {
    port = server.bind_to_any_port("127.0.0.1");
  } else if (!server.bind_to_port("127.0.0.1", port)) {
    port = -1;
  }
  if (port < 0) return;
  listen(listener, SOMAXCONN);  // httplib queues five connections, and a sixth waits a second
  on_ready(port);
  server.listen_after_bind();
}

}  // namespace hymm::studio
