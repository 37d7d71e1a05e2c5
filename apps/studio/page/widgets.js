import { h, svg } from "./dom.js";

const ICONS = {
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  pen: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  stop: "M7 7h10v10H7z",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const frame = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", frame, svg("path", { d: ICONS[name] }));
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * A function that calls `draw` only when its key differs from the last, so that what has not
 * changed keeps its focus and is not announced again.
 */
export function whenChanged() {
  let last = "";
  return (/** @type {unknown} */ key, /** @type {() => void} */ draw) => {
    const text = JSON.stringify(key);
    if (text !== last) draw();
    last = text;
  };
}

/**
 * Makes `wanted` the children of `parent`, leaving in place those that are there already.
 * @param {Element} parent
 * @param {Element[]} wanted
 */
export function arrange(parent, wanted) {
  const kept = new Set(wanted);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  wanted.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/**
 * A menu that acts at once. Its first line is a prompt, which it goes back to.
 * @param {string} prompt
 * @param {string[]} labels
 * @param {(label: string) => unknown} choose
 */
export function labelMenu(prompt, labels, choose) {
  const menu = h(
    "select",
    {
      "aria-label": prompt,
      // Arrow keys would otherwise choose the first label on the way to the wanted one.
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (!event.key.startsWith("Arrow")) return;
        event.preventDefault();
        menu.showPicker();
      },
      onchange: () => {
        const label = labels[menu.selectedIndex - 1];
        menu.selectedIndex = 0;
        return choose(label);
      },
    },
    h("option", { disabled: true, selected: true }, `${prompt}…`),
    ...labels.map((label) => h("option", { dir: "auto" }, label)),
  );
  return menu;
}

/**
 * A button that asks for files. They may also be dropped on `area`.
 * @param {string} caption
 * @param {HTMLElement} area
 * @param {(files: File[]) => unknown} take
 */
export function fileButton(caption, area, take) {
  const input = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => {
      const files = [...(input.files ?? [])];
      input.value = "";
      return take(files);
    },
  });
  area.ondragover = () => area.classList.add("dropping");
  area.ondragleave = () => area.classList.remove("dropping");
  area.ondrop = (event) => {
    area.classList.remove("dropping");
    return take([...(event.dataTransfer?.files ?? [])]);
  };
  const button = h("button", { onclick: () => input.click() }, icon("upload"), caption);
  return h("span", {}, button, input);
}

/**
 * A file named after this moment, so that takes sort in order and no name comes twice.
 * @param {BlobPart[]} parts
 * @param {string} extension
 */
export function timedFile(parts, extension) {
  const time = new Date().toISOString().replace(/[-:Z]/g, "").replace(/[T.]/g, "-");
  return new File(parts, `${time}.${extension}`);
}
