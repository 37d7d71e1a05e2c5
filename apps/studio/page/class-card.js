import { toggleCapture } from "./capture.js";
import { counted, fill, h, labelText } from "./dom.js";
import { ExampleTiles } from "./example-tiles.js";
import { openMicrophone } from "./microphone.js";
import { Pad } from "./pad.js";
import {
  ADVISED_EXAMPLES,
  change,
  refreshListing,
  state,
  UNKNOWN_LABEL,
  uploadExample,
} from "./state.js";
import { offerUndo, showError } from "./toasts.js";
import { fileButton, icon, whenChanged } from "./widgets.js";

/** One class: its name, its examples, and the ways to add more. */
export class ClassCard {
  element = h("article", { class: "card class" });
  #count = h("span", { class: "muted grow" });
  #slot = h("div");
  #captureButton = h("button", { onclick: () => this.#toggleCapture() });
  #hint = h("p", { class: "muted empty" });
  #whenKindChanged = whenChanged();
  #tiles;
  #label;

  /** @param {string} label */
  constructor(label) {
    this.#label = label;
    this.#tiles = new ExampleTiles(label);
    const name = h("input", {
      class: "name",
      dir: "auto",
      value: label,
      title: "Rename",
      "aria-label": `Name of the class ${label}`,
      onchange: () => this.#rename(name),
    });
    const removal = { class: "quiet", title: "Remove the class", "aria-label": "Remove the class" };
    const buttons = h(
      "div",
      { class: "row" },
      this.#captureButton,
      fileButton("Add files", this.element, (files) => this.#add(files)),
      h("button", { ...removal, onclick: () => this.#remove() }, icon("bin")),
    );
    const heading = h("div", { class: "row" }, name, this.#count, buttons);
    this.element.setAttribute("aria-label", label);
    fill(this.element, heading, this.#tiles.element, this.#hint, this.#slot);
  }

  /** @param {string[]} examples */
  show(examples) {
    const missing = this.#label === UNKNOWN_LABEL ? 0 : ADVISED_EXAMPLES - examples.length;
    const advice = missing > 0 && examples.length > 0 && `, add ${missing} more`;
    const role = this.#label === UNKNOWN_LABEL && " of things to refuse";
    fill(this.#count, counted(examples.length, "example"), advice, role);
    this.#tiles.show(examples);
    this.#hint.hidden = examples.length > 0;
    this.#whenKindChanged(state.kind, () => {
      const sound = state.kind === "sound";
      const filesOnly = state.kind === "series" && state.listing.input !== "pen";
      fill(this.#captureButton, icon(sound ? "microphone" : "pen"), sound ? "Record" : "Draw");
      this.#captureButton.hidden = filesOnly;
      this.#hint.textContent = filesOnly
        ? "Drop CSV files here, one for each example."
        : `${sound ? "Record" : "Draw"} a few examples, or drop files here.`;
    });
  }

  /** @param {File[]} files */
  async #add(files) {
    const faults = [];
    for (const file of files) {
      try {
        await uploadExample(this.#label, file);
      } catch (error) {
        faults.push(/** @type {Error} */ (error).message);
      }
    }
    if (faults.length > 0) showError([...new Set(faults)].join("\n"));
    await refreshListing();
  }

  #toggleCapture() {
    const open = () => (state.kind === "sound" ? this.#openRecorder() : this.#openPad());
    return toggleCapture(this.#captureButton, this.#slot, open);
  }

  async #openRecorder() {
    const microphone = await openMicrophone((take) => this.#add([take]));
    const what = this.#label === UNKNOWN_LABEL ? "other words" : labelText(this.#label);
    const prompt = h("p", {}, "Say ", what, " several times, with a pause after each.");
    const element = h("div", { class: "capture" }, prompt, microphone.element);
    return { element, close: microphone.close };
  }

  #openPad() {
    const pad = new Pad();
    let saving = false;
    const save = async () => {
      if (pad.blank || saving) return;
      saving = true;
      try {
        // A drawing that could not be saved stays on the pad.
        await uploadExample(this.#label, await pad.file(state.kind));
        pad.clear();
      } finally {
        saving = false;
      }
      await refreshListing();
    };
    pad.element.onkeydown = ({ key }) => {
      if (key === "Backspace" || key === "Delete") pad.clear();
      return key === "Enter" ? save() : undefined;
    };
    const controls = h(
      "div",
      { class: "row" },
      h("button", { class: "primary", onclick: save }, "Save"),
      h("button", { onclick: () => pad.clear() }, "Clear"),
      h("span", { class: "muted" }, "Enter saves, Delete clears."),
    );
    const element = h("div", { class: "capture" }, pad.element, controls);
    return { element, onShown: () => pad.element.focus() };
  }

  /** @param {HTMLInputElement} input */
  async #rename(input) {
    const to = input.value.trim();
    try {
      if (to === this.#label) return;
      await change("classes/rename", { label: this.#label, to });
    } finally {
      input.value = this.#label;
    }
  }

  async #remove() {
    const { ticket } = await change("classes/remove", { label: this.#label });
    offerUndo(["Removed the class ", labelText(this.#label)], () => change("restore", { ticket }));
  }
}
