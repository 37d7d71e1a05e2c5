import { closeCapture, closeOrphanedCapture } from "./capture.js";
import { ClassCard } from "./class-card.js";
import { fill, h } from "./dom.js";
import { change, followTask, onChange, redraw, refreshListing, state } from "./state.js";
import { showError, undoLast } from "./toasts.js";
import { setUpTraining } from "./train-panel.js";
import { setUpTrying } from "./try-panel.js";
import { arrange, byId } from "./widgets.js";

/** @type {Map<string, ClassCard>} */
let cards = new Map();

function drawFolder() {
  const { folder, classes, kind, input } = state.listing;
  document.title = `${folder} · hymm studio`;
  fill(byId("folder"), "saving to ", h("bdi", {}, folder));
  byId("welcome").hidden = classes.length > 0;
  byId("kinds").hidden = kind !== null || ["pen", "series"].includes(input);

  // Classes keep their places, and a new one comes first, beside the field that named it.
  const examples = new Map(classes.map((each) => [each.label, each.examples]));
  const fresh = [...examples.keys()].filter((label) => !cards.has(label));
  const kept = [...cards.keys()].filter((label) => examples.has(label));
  cards = new Map(
    [...fresh, ...kept].map((label) => [label, cards.get(label) ?? new ClassCard(label)]),
  );
  for (const [label, card] of cards) card.show(examples.get(label) ?? []);
  const elements = [...cards.values()].map(({ element }) => element);
  arrange(byId("classes"), elements);
}

function setUpCollecting() {
  onChange(drawFolder);
  byId("new-class").onsubmit = async (event) => {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (byId("new-label"));
    const label = field.value.trim();
    field.value = "";
    await change("classes", { label });
  };
  byId("kinds").onchange = ({ target }) => {
    closeCapture();
    state.kind = /** @type {Kind} */ (/** @type {HTMLInputElement} */ (target).value);
    redraw();
  };
}

/** @param {KeyboardEvent} event */
function handleShortcut({ key, ctrlKey, metaKey, target }) {
  if (key === "Escape") closeCapture();
  if (key === "z" && (ctrlKey || metaKey) && !(target instanceof HTMLInputElement)) undoLast();
}

// Every action of the page is a promise, and whichever fails says so here.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});
addEventListener("keydown", handleShortcut);
// The browser would leave the page to show a file that misses its target.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => event.preventDefault());
// Other programs may have added files, or started a training, meanwhile.
const catchUp = () => refreshListing().then(followTask);
addEventListener("focus", catchUp);

setUpCollecting();
setUpTraining();
setUpTrying();
onChange(closeOrphanedCapture);
catchUp();
