import { h } from "./dom.js";
import { timedFile } from "./widgets.js";

const PAD = { width: 480, height: 320, pen: 8 };

/** A sheet to draw on with mouse, pen or finger. */
export class Pad {
  element = h("canvas", {
    class: "pad",
    width: PAD.width,
    height: PAD.height,
    tabindex: 0,
    "aria-label": "Drawing pad",
  });
  #ink = /** @type {CanvasRenderingContext2D} */ (this.element.getContext("2d"));
  /** @type {{x: number, y: number, down: boolean}[]} a stroke starts with the pen still up */
  #points = [];
  /** @type {number | null} the pointer that is drawing; a resting hand is another */
  #pointer = null;

  /** @param {() => unknown} onStroke called whenever the pen lifts */
  constructor(onStroke = () => {}) {
    Object.assign(this.#ink, { lineWidth: PAD.pen, lineCap: "round", fillStyle: "#fff" });
    this.clear();
    this.element.onpointerdown = (event) => {
      if (this.#pointer !== null || event.button !== 0) return;
      this.#pointer = event.pointerId;
      this.element.setPointerCapture(event.pointerId);
      this.#addPoint(event, false);
    };
    this.element.onpointermove = (event) => {
      if (event.pointerId === this.#pointer) this.#addPoint(event, true);
    };
    this.element.onlostpointercapture = (event) => {
      if (event.pointerId !== this.#pointer) return;
      this.#pointer = null;
      return onStroke();
    };
  }

  get blank() {
    return this.#points.length === 0;
  }

  clear() {
    this.#points = [];
    this.#ink.fillRect(0, 0, PAD.width, PAD.height);
  }

  /**
   * What is on the pad at this moment.
   * @param {Kind} kind a picture of the ink, or the series of the pen's places
   * @returns {Promise<File>}
   */
  async file(kind) {
    if (kind === "series") {
      const rows = this.#points.map(
        ({ x, y, down }) => `${x.toFixed(1)},${y.toFixed(1)},${+down}\n`,
      );
      return timedFile(["x,y,down\n", ...rows], "csv");
    }
    const picture = await new Promise((resolve) => this.element.toBlob(resolve));
    return timedFile([picture], "png");
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} down
   */
  #addPoint(event, down) {
    const scale = PAD.width / this.element.clientWidth;
    const point = { x: event.offsetX * scale, y: event.offsetY * scale, down };
    const from = (down && this.#points.at(-1)) || point;
    this.#points.push(point);
    this.#ink.beginPath();
    this.#ink.moveTo(from.x, from.y);
    this.#ink.lineTo(point.x + 0.01, point.y); // a line of no length would leave no dot
    this.#ink.stroke();
  }
}
