import { h } from "./dom.js";
import { byId } from "./widgets.js";

const MOST_TOASTS = 3;
const TOAST_MILLISECONDS = 12_000;

/** @type {(() => Promise<unknown>)[]} */
const undoStack = [];

/**
 * @param {string} tone
 * @param {import("./dom.js").Child[]} message
 * @param {() => unknown} [undo]
 */
function showToast(tone, message, undo) {
  const toasts = byId("toasts");
  const toast = h(
    "div",
    { class: `toast ${tone}`, onclick: () => toast.remove() },
    h("span", { class: "grow" }, ...message),
    undo && h("button", { onclick: undo }, "Undo"),
    h("button", { class: "quiet", "aria-label": "Dismiss" }, "×"),
  );
  if (toasts.childElementCount >= MOST_TOASTS) toasts.firstElementChild?.remove();
  toasts.append(toast);
  if (tone !== "error") setTimeout(() => toast.remove(), TOAST_MILLISECONDS);
  return toast;
}

/** @param {unknown} error */
export function showError(error) {
  const message = error instanceof Error ? error.message : String(error);
  for (const shown of document.querySelectorAll(".toast.error > span")) {
    if (shown.textContent === message) shown.parentElement?.remove();
  }
  showToast("error", [message]);
}

/**
 * Says what was done, and offers to take it back, by a button or later by `undoLast`.
 * @param {import("./dom.js").Child[]} message
 * @param {() => Promise<unknown>} reverse
 */
export function offerUndo(message, reverse) {
  const undo = () => {
    undoStack.splice(undoStack.indexOf(undo), 1);
    toast.remove();
    return reverse();
  };
  const toast = showToast("", message, undo);
  undoStack.push(undo);
}

export function undoLast() {
  return undoStack.at(-1)?.();
}
