// Building pages from data. Strings only ever become text nodes, so no label can be markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes a function under `onclick` listens for clicks, and so on
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces the children of `element`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A label, isolated so that right-to-left script does not reorder the words around it.
 * @param {string} label
 */
export function labelText(label) {
  return h("bdi", { class: "label" }, label);
}

/**
 * "a, b and c", or "a, b, c and 4 more".
 * @param {string[]} labels
 * @returns {Child[]}
 */
export function labelList(labels, most = 6) {
  /** @type {Child[]} */
  const items = labels.slice(0, most).map(labelText);
  if (labels.length > most) items.push(`${labels.length - most} more`);
  return items.flatMap((item, i) => [i > 0 && (i === items.length - 1 ? " and " : ", "), item]);
}

/** @param {number} share */
export function percent(share, decimals = 1) {
  return `${(100 * share).toFixed(decimals)}\u00a0%`;
}

/**
 * Never rounded up to certainty.
 * @param {number} confidence
 */
export function sureness(confidence) {
  return `${confidence > 0.99 ? "over " : ""}${percent(Math.min(confidence, 0.99), 0)} sure`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** @param {number} share */
export function bar(share) {
  const filled = h("span");
  filled.style.width = `${100 * share}%`;
  return h("span", { class: "bar", "aria-hidden": "true" }, filled);
}

const player = new Audio();

/**
 * Plays one sound at a time.
 * @param {string} url
 */
export function play(url) {
  player.src = url;
  player.play().catch(() => {}); // the next sound interrupted it
}
