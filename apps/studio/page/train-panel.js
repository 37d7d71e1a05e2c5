import { post } from "./api.js";
import { closeCapture } from "./capture.js";
import { bar, counted, fill, h, labelList } from "./dom.js";
import { followTask, onChange, state, UNKNOWN_LABEL } from "./state.js";
import { byId, whenChanged } from "./widgets.js";

/** Why training cannot start, if it cannot. */
function obstacle() {
  const classes = state.listing.classes.filter(({ label }) => label !== UNKNOWN_LABEL);
  if (classes.length === 0) return ["Add a class to begin."];
  const empty = classes.filter(({ examples }) => examples.length === 0).map(({ label }) => label);
  return empty.length > 0 ? ["Give ", ...labelList(empty), " an example first."] : null;
}

/** @param {ModelSummary} model */
function describeModel({ examples, seconds, held_out, held_out_right, weak_classes, warnings }) {
  return [
    h(
      "p",
      {},
      `Learnt from ${counted(examples, "example")} in ${Math.max(seconds, 0.1).toFixed(1)} s. `,
      held_out > 0 && `Of ${held_out} held out, ${held_out_right} were answered rightly.`,
    ),
    weak_classes.length > 0 &&
      h("p", {}, "Next, add examples of ", ...labelList(weak_classes), "."),
    warnings.length > 0 && h("p", { class: "notice" }, warnings.join("\n")),
  ];
}

function drawModelState() {
  const { model, error } = state.status;
  const blocked = obstacle();
  const stale = model && model.stamp !== state.listing.stamp;
  fill(
    byId("model-state"),
    ...(model ? describeModel(model) : []),
    error && h("p", { class: "notice error", role: "alert" }, error),
    blocked && h("p", { class: "muted" }, ...blocked),
    !blocked && !model && h("p", { class: "muted" }, "Ready. Training takes a few seconds."),
    !blocked && stale && h("p", { class: "notice" }, "The examples have changed. Train again."),
  );
}

function drawControls() {
  const { task, stage, done, model } = state.status;
  const blocked = obstacle() !== null;
  const train = byId("train");
  train.textContent = task ? "Cancel" : "Train";
  train.toggleAttribute("disabled", blocked && !task);
  train.classList.toggle("primary", !task && model?.stamp !== state.listing.stamp);
  byId("report").toggleAttribute("disabled", blocked || task !== null);
  byId("download").hidden = !model;
  byId("download").setAttribute("download", `${state.listing.folder}.hymm`);
  const doing = `${task === "train" ? "Training" : "Testing"}, ${stage}`;
  fill(byId("progress"), ...(task ? [bar(done), h("p", { class: "muted line" }, doing)] : []));
}

/** @param {"train" | "report"} task */
async function runTask(task) {
  closeCapture();
  await post(task);
  await followTask();
}

async function openReport() {
  const isFresh = () => state.status.report?.stamp === state.listing.stamp;
  if (!isFresh()) {
    const stamp = state.listing.stamp;
    await runTask("report");
    if (state.status.report?.stamp !== stamp && !isFresh()) return; // cancelled, or failed
  }
  byId("report-frame").setAttribute("src", "api/report");
  /** @type {HTMLDialogElement} */ (byId("report-dialog")).showModal();
}

export function setUpTraining() {
  byId("train").onclick = () => (state.status.task ? post("cancel") : runTask("train"));
  byId("report").onclick = openReport;
  const whenStateChanged = whenChanged();
  onChange(() => {
    const { model, error } = state.status;
    const stale = model?.stamp !== state.listing.stamp;
    whenStateChanged([model, error, stale, obstacle()?.map(textOf)], drawModelState);
    drawControls();
  });
}

/** @param {import("./dom.js").Child} child */
function textOf(child) {
  return child instanceof Node ? child.textContent : child;
}
