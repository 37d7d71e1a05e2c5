#include <fmt/format.h>

#include <cstdio>

#include "cli/arguments.h"
#include "cli/verbs.h"
#include "hymm/error.h"
#include "studio/endpoints.h"

namespace hymm::cli {

int studio_verb(Arguments& arguments) {
  constexpr int kUsualPort = 8466;
  std::string path;
  int port = kUsualPort;
  ReadOptions reading;
  TrainOptions training;
  arguments.add("FOLDER", path, "Where the examples are kept; it is made if it is missing",
                Arguments::Need::required);
  Settings settings;
  settings.add("port", port, 0, 65535,
               "On 127.0.0.1; 0, or the default when taken, is any free one");
  arguments.add(settings);
  arguments.add(reading, true);
  arguments.add(training);
  arguments.parse();

  studio::ExampleFolder folder(path, reading);
  studio::Workshop workshop(folder, training, arguments.threads());
  const auto respond = [&](const studio::Request& request) {
    return studio::respond({folder, workshop}, request);
  };
  const auto announce = [&](int bound_port) {
    fmt::print("http://127.0.0.1:{}/\n", bound_port);
    std::fflush(stdout);
    complain(fmt::format("open that address in a browser; examples go to {}; Ctrl-C stops", path));
  };
  studio::serve(port, respond, announce);
  if (port == kUsualPort) studio::serve(0, respond, announce);
  throw Error(fmt::format("cannot listen on port {}; choose another with --port", port));
}

}  // namespace hymm::cli
