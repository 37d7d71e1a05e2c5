// HTTP for one user on this machine. The rest of the studio sees plain requests and replies.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace hymm::studio {

inline constexpr std::size_t kMostUploadBytes = 64 << 20;

struct Request {
  std::string method;
  std::string path;
  std::map<std::string, std::string> query;
  std::string body;

  /// Empty when it is absent.
  std::string parameter(const std::string& name) const {
    const auto found = query.find(name);
    return found == query.end() ? "" : found->second;
  }
};

struct Reply {
  std::string body;
  std::string media_type = "application/json";
  int status = 200;
  /// What the browser lets the reply do, as a Content-Security-Policy.
  std::string policy = "default-src 'self'; frame-ancestors 'none'; form-action 'none'";
};

/// Called on many threads. It must not throw.
using RequestHandler = std::function<Reply(const Request&)>;

/// `{"error": message}`
Reply error_reply(int status, const std::string& message);

/// Serves on 127.0.0.1 until the process ends, after telling `on_ready` the port. Requests for
/// another host or from another site's page, and those over the size limit, do not reach `handler`.
/// Port 0 is any free one. Returns only if the port cannot be had.
void serve(int port, const RequestHandler& handler, const std::function<void(int)>& on_ready);

}  // namespace hymm::studio
