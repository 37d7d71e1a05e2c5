// What the page knows of the folder and the model. The server holds the truth; this is its echo.
import { get, post } from "./api.js";

export const UNKNOWN_LABEL = "_unknown_";
export const ADVISED_EXAMPLES = 5;
const POLL_MILLISECONDS = 200;

export const state = {
  /** @type {FolderListing} */
  listing: { folder: "", kind: null, input: "auto", most_upload_bytes: 0, stamp: "", classes: [] },
  /** @type {WorkStatus} */
  status: { task: null, stage: "", done: 0, error: null, model: null, report: null },
  /** @type {Kind} the kind of the examples, or the one chosen while there are none */
  kind: "sound",
};

/** @type {(() => void)[]} */
const views = [];

/** @param {() => void} view draws from `state`, after every change */
export function onChange(view) {
  views.push(view);
}

export function redraw() {
  for (const view of views) view();
}

let lastListingAsked = 0;

export async function refreshListing() {
  const asked = ++lastListingAsked;
  const listing = await get("classes");
  if (asked !== lastListingAsked) return; // a newer reply is on its way
  state.listing = listing;
  state.kind = listing.kind ?? (["pen", "series"].includes(listing.input) ? "series" : state.kind);
  redraw();
}

/** Follows the server's task, if it has one, to its end. */
export async function followTask() {
  try {
    for (;;) {
      state.status = await get("status");
      if (!state.status.task) return;
      redraw();
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  } finally {
    state.status.task = null;
    redraw();
  }
}

/**
 * Changes the folder, and shows the result.
 * @param {Parameters<typeof post>} request
 */
export async function change(...request) {
  const reply = await post(...request);
  await refreshListing();
  return reply;
}

/** @param {File} file */
export function checkSize(file) {
  const most = state.listing.most_upload_bytes;
  if (file.size > most) throw new Error(`${file.name} is over ${most >> 20} MB.`);
}

/**
 * @param {string} label
 * @param {File} file
 */
export function uploadExample(label, file) {
  checkSize(file);
  return post("examples", { label, name: file.name }, file);
}
