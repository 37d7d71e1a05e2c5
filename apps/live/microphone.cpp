#include "live/microphone.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <portaudio.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "hymm/error.h"

namespace hymm::cli {
namespace {

/// ALSA and JACK print a line for each device that they probe in vain.
class MutedStandardError {
 public:
  MutedStandardError() : saved_(::dup(STDERR_FILENO)) {
    const int nowhere = ::open("/dev/null", O_WRONLY);
    ::dup2(nowhere, STDERR_FILENO);
    ::close(nowhere);
  }
  MutedStandardError(const MutedStandardError&) = delete;
  ~MutedStandardError() {
    ::dup2(saved_, STDERR_FILENO);
    ::close(saved_);
  }

 private:
  int saved_;
};

class SoundSystem {
 public:
  SoundSystem() {
    const MutedStandardError muted;
    if (const PaError error = Pa_Initialize(); error != paNoError) {
      throw Error(fmt::format("the sound system cannot be started ({}); check its settings",
                              Pa_GetErrorText(error)));
    }
  }
  SoundSystem(const SoundSystem&) = delete;
  /// This closes any stream too.
  ~SoundSystem() { Pa_Terminate(); }
};

/// Never empty.
std::vector<PaDeviceIndex> input_devices() {
  std::vector<PaDeviceIndex> devices;
  for (PaDeviceIndex device = 0; device < Pa_GetDeviceCount(); ++device) {
    if (Pa_GetDeviceInfo(device)->maxInputChannels > 0) devices.push_back(device);
  }
  if (devices.empty()) {
    throw Error(
        "no microphone was found; connect one, or record by other means and give the file to "
        "listen or split");
  }
  return devices;
}

PaDeviceIndex default_device() {
  const PaDeviceIndex device = Pa_GetDefaultInputDevice();
  return device == paNoDevice ? input_devices().front() : device;
}

PaDeviceIndex find_device(const std::string& wanted) {
  if (wanted.empty()) return default_device();
  const bool by_number = wanted.find_first_not_of("0123456789") == std::string::npos;
  std::vector<PaDeviceIndex> matches;
  for (const PaDeviceIndex device : input_devices()) {
    const char* name = Pa_GetDeviceInfo(device)->name;
    if (wanted == (by_number ? fmt::to_string(device) : name)) return device;
    if (!by_number && ::strcasestr(name, wanted.c_str()) != nullptr) matches.push_back(device);
  }
  if (matches.size() == 1) return matches.front();
  throw Error(fmt::format("{} \"{}\"; choose one from --list-devices",
                          matches.empty() ? "no microphone matches" : "several microphones match",
                          wanted));
}

void list_microphones(Format format) {
  const SoundSystem system;
  const std::vector<PaDeviceIndex> devices = input_devices();
  RowWriter writer(format, {"number", "name", "rate", "default"});
  for (const PaDeviceIndex device : devices) {
    const PaDeviceInfo& info = *Pa_GetDeviceInfo(device);
    writer.write({fixed(device, 0), std::string(info.name), fixed(info.defaultSampleRate, 0),
                  device == default_device()});
  }
  writer.finish();
}

}  // namespace

bool MicrophoneChoice::parse(Arguments& arguments, Format& format) {
  bool list = false;
  arguments.add("--device", device, "The microphone: its number, or part of its name");
  arguments.add_flag("--list-devices", list, "List the microphones, and do nothing else");
  arguments.add(format);
  arguments.parse();
  if (list) list_microphones(format);
  return !list;
}

struct Microphone::State {
  SoundSystem system;
  PaStream* stream = nullptr;
  bool has_overflowed = false;
};

Microphone::Microphone(const std::string& device) : state_(std::make_unique<State>()) {
  constexpr double kBufferSeconds = 0.1;
  const PaDeviceIndex index = find_device(device);
  const PaDeviceInfo& info = *Pa_GetDeviceInfo(index);
  name_ = info.name;
  rate_ = static_cast<int>(std::lround(info.defaultSampleRate));
  block_.resize(std::max(1, rate_ / 100));
  const PaStreamParameters input{.device = index,
                                 .channelCount = 1,
                                 .sampleFormat = paFloat32,
                                 .suggestedLatency = kBufferSeconds};
  const MutedStandardError muted;
  PaError error = Pa_OpenStream(&state_->stream, &input, nullptr, rate_,
                                paFramesPerBufferUnspecified, paNoFlag, nullptr, nullptr);
  if (error == paNoError) error = Pa_StartStream(state_->stream);
  if (error != paNoError) {
    throw Error(fmt::format(
        "the microphone \"{}\" cannot be opened ({}); close what uses it, or choose another with "
        "--device",
        name_, Pa_GetErrorText(error)));
  }
}

Microphone::~Microphone() = default;

std::span<const float> Microphone::next() {
  const PaError error = Pa_ReadStream(state_->stream, block_.data(), block_.size());
  if (error == paInputOverflowed) {
    if (!std::exchange(state_->has_overflowed, true)) {
      complain("some sound was lost, as the machine or the reader of the results fell behind");
    }
  } else if (error != paNoError) {
    throw Error(fmt::format("the microphone \"{}\" stopped ({}); check its connection", name_,
                            Pa_GetErrorText(error)));
  }
  return block_;
}

}  // namespace hymm::cli
