import { h, percent, svg } from "./dom.js";

/**
 * @typedef {{name: string, points: [number, number][], dots?: boolean}} Line
 * @typedef {{title: string, ticks: number[], format: (value: number) => string}} Axis
 */

const PLOT = { width: 480, height: 270, left: 58, right: 462, top: 12, bottom: 222 };
const LINE_COLOURS = 4;

/**
 * An axis of shares with round ticks that span the values.
 * @param {string} title
 * @param {number} low
 * @param {number} high
 * @returns {Axis}
 */
export function shareAxis(title, low, high) {
  const step = [1, 2, 5, 10].find((size) => 100 * (high - low) <= 5 * size) ?? 20;
  const first = Math.min(Math.floor((100 * low) / step), 100 / step - 1);
  const last = Math.max(Math.ceil((100 * high) / step), first + 1);
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => ((first + i) * step) / 100);
  return { title, ticks, format: (value) => percent(value, 0) };
}

/**
 * @param {Axis} axis
 * @param {number} from
 * @param {number} to
 * @returns {(value: number) => number}
 */
function scaleOf({ ticks }, from, to) {
  const range = ticks[ticks.length - 1] - ticks[0];
  return (value) => from + ((value - ticks[0]) / range) * (to - from);
}

/**
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @param {Line[]} lines
 */
export function lineChart(xAxis, yAxis, lines) {
  const { width, height, left, right, top, bottom } = PLOT;
  const x = scaleOf(xAxis, left, right);
  const y = scaleOf(yAxis, bottom, top);
  const grid = yAxis.ticks.flatMap((tick) => [
    svg("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
    svg("text", { class: "end", x: left - 8, y: y(tick) + 4 }, yAxis.format(tick)),
  ]);
  const captions = [
    ...xAxis.ticks.map((tick) => svg("text", { x: x(tick), y: bottom + 18 }, xAxis.format(tick))),
    svg("text", { x: (left + right) / 2, y: height - 6 }, xAxis.title),
    svg("text", { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` }, yAxis.title),
  ];
  const drawn = lines.map(({ points, dots }, i) =>
    svg(
      "g",
      { class: `line-${i % LINE_COLOURS}` },
      svg("polyline", { points: points.map(([a, b]) => `${x(a)},${y(b)}`).join(" ") }),
      ...(dots ? points : []).map(([a, b]) =>
        svg("circle", { cx: x(a), cy: y(b), r: 4.5 }, svg("title", {}, percent(b))),
      ),
    ),
  );
  const description = `${yAxis.title} against ${xAxis.title}`;
  const frame = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description };
  const legend = lines.map(({ name }, i) => h("bdi", { class: `line-${i % LINE_COLOURS}` }, name));
  return h(
    "figure",
    { class: "chart" },
    svg("svg", frame, ...grid, ...captions, ...drawn),
    h("figcaption", {}, ...legend),
  );
}
