// One microphone or pad is open at a time, so that a word or a drawing has one place to go.
import { fill } from "./dom.js";
import { icon } from "./widgets.js";

/** @typedef {{element: HTMLElement, close?: () => void, onShown?: () => void}} Capture */

/** @type {{button: HTMLElement, close: () => void} | null} */
let current = null;

export function closeCapture() {
  const closing = current;
  current = null;
  closing?.close();
}

/** No microphone stays open once its Stop button has left the page. */
export function closeOrphanedCapture() {
  if (current && !current.button.isConnected) closeCapture();
}

/**
 * Opens a capture in `slot`, with `button` to stop it; or stops it, if it is open.
 * @param {HTMLElement} button
 * @param {HTMLElement} slot
 * @param {() => Capture | Promise<Capture>} open
 */
export async function toggleCapture(button, slot, open) {
  const wasOpen = current?.button === button;
  closeCapture();
  if (wasOpen) return;

  const caption = [...button.childNodes];
  /** @type {Capture | undefined} */
  let capture;
  const close = () => {
    if (slot.contains(document.activeElement)) button.focus();
    capture?.close?.();
    fill(slot);
    fill(button, ...caption);
    button.classList.remove("live");
  };
  const mine = { button, close };
  current = mine;
  fill(button, icon("stop"), "Stop");
  button.classList.add("live");
  try {
    capture = await open();
  } catch (error) {
    if (current === mine) closeCapture();
    throw error;
  }
  // The browser may have been asking for leave while the user went on to something else.
  if (current !== mine) return capture.close?.();
  fill(slot, capture.element);
  capture.onShown?.();
}
