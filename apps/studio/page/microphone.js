import { h } from "./dom.js";
import { TakeCutter } from "./take-cutter.js";
import { timedFile } from "./widgets.js";

/** @type {Record<string, string>} */
const MICROPHONE_FAULTS = {
  NotAllowedError: "The microphone is blocked. Allow it for this page, and try again.",
  NotFoundError: "No microphone was found. Plug one in, or add files.",
  NotReadableError: "The microphone cannot be opened. Another program may be using it.",
};

/**
 * Mono, 16 bits.
 * @param {Float32Array[]} frames
 * @param {number} rate
 */
function wavFile(frames, rate) {
  const samples = frames.flatMap((frame) => [...frame]);
  const data = Int16Array.from(samples, (x) => Math.round(32767 * Math.max(-1, Math.min(1, x))));
  // Typed arrays are little-endian, as WAV is, on every machine that runs a browser.
  const [u16, u32] = [Uint16Array, Uint32Array];
  const format = [u32.of(16), u16.of(1, 1), u32.of(rate, 2 * rate), u16.of(2, 16)];
  const chunks = ["fmt ", ...format, "data", u32.of(data.byteLength), data];
  return timedFile(["RIFF", u32.of(36 + data.byteLength), "WAVE", ...chunks], "wav");
}

/** @param {AudioContext} context closed if there is no stream to be had */
async function openStream(context) {
  // What browsers do for calls changes a word's sound from one take to the next.
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  return context.audioWorklet
    .addModule("capture-worklet.js")
    .then(() => navigator.mediaDevices.getUserMedia({ audio }))
    .catch((error) => {
      context.close();
      throw new Error(MICROPHONE_FAULTS[error.name] ?? `The microphone failed: ${error.message}`);
    });
}

/**
 * Listens until it is closed, and hands over each word that it hears.
 * @param {(take: File) => unknown} onTake
 * @returns {Promise<import("./capture.js").Capture>}
 */
export async function openMicrophone(onTake) {
  const level = h("span");
  const meter = h("div", { class: "bar meter", role: "img", "aria-label": "Sound level" }, level);
  const context = new AudioContext();
  const stream = await openStream(context);
  const rate = context.sampleRate;
  const cutter = new TakeCutter(
    rate,
    (frames) => onTake(wavFile(frames, rate)),
    (share, inTake) => {
      level.style.width = `${100 * share}%`;
      meter.classList.toggle("hearing", inTake);
    },
  );
  const mono = /** @type {const} */ ({ channelCount: 1, channelCountMode: "explicit" });
  const node = new AudioWorkletNode(context, "capture", { numberOfOutputs: 0, ...mono });
  node.port.onmessage = ({ data }) => cutter.push(data);
  context.createMediaStreamSource(stream).connect(node);

  const close = () => {
    node.port.onmessage = null;
    for (const track of stream.getTracks()) track.stop();
    context.close();
    cutter.flush();
  };
  return { element: meter, close };
}
