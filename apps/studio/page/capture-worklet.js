/** Hands the page the microphone's samples, off the audio thread. */
class Capture extends AudioWorkletProcessor {
  /** @param {Float32Array[][]} inputs */
  process([[channel]]) {
    if (channel) this.port.postMessage(channel);
    return true;
  }
}

registerProcessor("capture", Capture);
