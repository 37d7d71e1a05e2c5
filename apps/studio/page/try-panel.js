import { post } from "./api.js";
import { toggleCapture } from "./capture.js";
import { bar, fill, h, labelText, percent, sureness } from "./dom.js";
import { openMicrophone } from "./microphone.js";
import { Pad } from "./pad.js";
import {
  change,
  checkSize,
  onChange,
  refreshListing,
  state,
  UNKNOWN_LABEL,
  uploadExample,
} from "./state.js";
import { offerUndo } from "./toasts.js";
import { byId, fileButton, icon, labelMenu, whenChanged } from "./widgets.js";

const SHOWN_CANDIDATES = 3;
let lastQuestion = 0;
/** @type {Pad | null} */
let pad = null;

function clearAnswer() {
  ++lastQuestion;
  pad?.clear();
  fill(byId("answer"));
}

/**
 * @param {File} file
 * @param {string} label
 */
async function keep(file, label) {
  const { name } = await uploadExample(label, file);
  clearAnswer();
  await refreshListing();
  offerUndo(["Added to ", labelText(label)], () => change("examples/remove", { label, name }));
}

/**
 * @param {File} file
 * @param {Prediction} prediction
 */
function drawAnswer(file, { label, confidence, candidates }) {
  const rows = candidates.slice(0, SHOWN_CANDIDATES).map(({ label: candidate, probability }) => {
    const add = { "aria-label": `Add to ${candidate}`, onclick: () => keep(file, candidate) };
    const share = h("span", { class: "muted" }, percent(probability, 0));
    return h("li", {}, labelText(candidate), bar(probability), share, h("button", add, "Add"));
  });
  const labels = new Set([...state.listing.classes.map((each) => each.label), UNKNOWN_LABEL]);
  fill(
    byId("answer"),
    h(
      "div",
      { class: `verdict ${label === null ? "unknown" : ""}` },
      h("strong", {}, h("bdi", {}, label ?? "unknown")),
      h(
        "span",
        { class: "muted" },
        label === null ? "It seems to be none of the classes." : sureness(confidence),
      ),
    ),
    h("ol", { class: "candidates" }, ...rows),
    h(
      "div",
      { class: "row" },
      h("span", { class: "muted grow" }, "Wrong? Add it to its class."),
      labelMenu("Add to", [...labels], (chosen) => keep(file, chosen)),
    ),
  );
}

/** @param {File | undefined} file */
async function ask(file) {
  if (!file) return;
  const question = ++lastQuestion;
  checkSize(file);
  const prediction = await post("predict", {}, file);
  if (question === lastQuestion) drawAnswer(file, prediction);
}

function drawInput() {
  const area = byId("try-input");
  pad = null;
  clearAnswer();
  if (!state.status.model) {
    return fill(area, h("p", { class: "muted" }, "Once it is trained, try it here."));
  }
  const files = fileButton("Try a file", byId("try"), ([file]) => ask(file));
  if (state.kind === "sound") {
    const slot = h("div");
    const onclick = () => toggleCapture(listen, slot, () => openMicrophone(ask));
    const listen = h("button", { class: "primary grow", onclick }, icon("microphone"), "Listen");
    fill(area, h("div", { class: "row" }, listen, files), slot);
  } else if (state.kind === "picture" || state.listing.input === "pen") {
    pad = new Pad(async () => ask(await pad?.file(state.kind)));
    const clear = h("button", { class: "grow", onclick: clearAnswer }, "Clear");
    fill(area, pad.element, h("div", { class: "row" }, clear, files));
  } else {
    fill(area, files);
  }
}

export function setUpTrying() {
  const whenInputChanged = whenChanged();
  onChange(() => whenInputChanged([state.status.model && state.kind], drawInput));
}
