import { address } from "./api.js";
import { closeCapture } from "./capture.js";
import { fill, h, labelText, play } from "./dom.js";
import { change, state } from "./state.js";
import { offerUndo } from "./toasts.js";
import { arrange, icon, labelMenu } from "./widgets.js";

const FIRST_TILES = 13;
const MORE_TILES = 70;

/** The examples of one class, the newest last, and what can be done with the chosen one. */
export class ExampleTiles {
  #grid = h("div", { class: "tiles" });
  #actions = h("div", { class: "row chosen" });
  #more = h("button", { class: "view muted", onclick: () => this.#showMore() });
  element = h("div", { class: "stack close" }, this.#grid, this.#actions);
  /** @type {Map<string, HTMLElement>} */
  #tiles = new Map();
  /** @type {string[]} */
  #names = [];
  #most = FIRST_TILES;
  #chosen = "";
  #label;

  /** @param {string} label */
  constructor(label) {
    this.#label = label;
  }

  /** @param {string[]} names */
  show(names) {
    this.#names = names;
    const shown = names.slice(-this.#most);
    this.#tiles = new Map(shown.map((name) => [name, this.#tiles.get(name) ?? this.#tile(name)]));
    const hidden = names.length - shown.length;
    this.#more.textContent = `${hidden} older`;
    arrange(this.#grid, [...(hidden > 0 ? [this.#more] : []), ...this.#tiles.values()]);
    this.element.hidden = names.length === 0;
    if (!this.#tiles.has(this.#chosen)) this.#choose("");
  }

  #showMore() {
    this.#most += MORE_TILES;
    this.show(this.#names);
  }

  /** @param {string} name */
  #tile(name) {
    const query = { label: this.#label, name };
    const sound = state.kind === "sound";
    const picture = h("img", {
      src: address("examples/picture", query),
      alt: "",
      loading: "lazy",
      onerror: () => fill(tile, "damaged"),
    });
    const tile = h(
      "button",
      {
        class: `view muted ${sound ? "playable" : ""}`,
        title: name,
        "aria-label": `Example ${name}`,
        "aria-pressed": "false",
        onclick: () => {
          if (sound) {
            closeCapture(); // or the microphone would hear it
            play(address("examples/sound", query));
          }
          this.#choose(name === this.#chosen && !sound ? "" : name);
        },
        onkeydown: (/** @type {KeyboardEvent} */ { key }) =>
          ["Delete", "Backspace"].includes(key) && this.#remove(name),
      },
      picture,
    );
    return tile;
  }

  /** @param {string} name */
  #choose(name) {
    this.#chosen = name;
    for (const [each, tile] of this.#tiles)
      tile.setAttribute("aria-pressed", String(each === name));
    if (!name) return fill(this.#actions);
    const others = state.listing.classes.map(({ label }) => label).filter((l) => l !== this.#label);
    fill(
      this.#actions,
      h("bdi", { class: "muted grow" }, name),
      others.length > 0 && labelMenu("Move to", others, (to) => this.#relabel(name, to)),
      h("button", { onclick: () => this.#remove(name) }, icon("bin"), "Remove"),
    );
  }

  /**
   * Keeps the keyboard's place when a tile is about to go.
   * @param {string} name
   */
  #focusBeside(name) {
    const at = this.#names.indexOf(name);
    this.#tiles.get(this.#names[at + 1] ?? this.#names[at - 1])?.focus();
  }

  /**
   * @param {string} name
   * @param {string} to
   */
  async #relabel(name, to) {
    this.#focusBeside(name);
    const moved = await change("examples/relabel", { label: this.#label, name, to });
    offerUndo(["Moved an example to ", labelText(to)], () =>
      change("examples/relabel", { label: to, name: moved.name, to: this.#label }),
    );
  }

  /** @param {string} name */
  async #remove(name) {
    this.#focusBeside(name);
    const { ticket } = await change("examples/remove", { label: this.#label, name });
    offerUndo(["Removed an example of ", labelText(this.#label)], () =>
      change("restore", { ticket }),
    );
  }
}
