import { advise } from "./advice.js";
import { lineChart, shareAxis } from "./charts.js";
import { bar, counted, h, labelText, percent } from "./dom.js";
import { confusionMatrix, doubtfulFiles } from "./examples.js";

/** @typedef {import("./dom.js").Child} Content */

/**
 * @param {string} title
 * @param {string} note
 * @param {Content[]} content
 */
function section(title, note, ...content) {
  const explanation = note && h("p", { class: "muted" }, note);
  return h("section", { class: "card" }, h("h2", {}, title), explanation, ...content);
}

/**
 * @param {string[]} headings
 * @param {Content[][]} rows
 */
function dataTable(headings, rows) {
  const head = h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)));
  const body = rows.map((row) => h("tr", {}, ...row.map((cell) => h("td", {}, cell))));
  return h("div", { class: "scroll rows", tabindex: 0 }, h("table", {}, head, ...body));
}

/** @param {number} share */
function shareCell(share) {
  return h("span", { class: "share" }, bar(share), percent(share));
}

/** @param {ReportData} data */
function headline({ score, splits }) {
  /** @type {(name: string, share: number | null, note: string) => Content} */
  const figure = (name, share, note) =>
    share !== null &&
    h(
      "div",
      { class: "card figure" },
      h("span", {}, name),
      h("strong", {}, percent(share)),
      h("span", { class: "muted" }, note),
    );
  const interval = `95\u00a0% interval ${percent(score.low)} to ${percent(score.high)}`;
  const spread = `± ${percent(score.split_deviation)} over ${splits} splits`;
  const unknowns = `of ${counted(score.unknown_tested, "answer")} to inputs of no class`;
  return h(
    "div",
    { class: "figures" },
    figure("Accuracy", score.accuracy, `${score.right} of ${score.tested}; ${interval}`),
    splits > 1 && figure("Mean of the splits", score.split_mean, spread),
    figure("Refused", score.refused, "of real inputs were called unknown"),
    figure("Unknowns refused", score.unknown_refused, unknowns),
  );
}

/** @param {ReportData} data */
function adviceSection(data) {
  const items = advise(data).map((advice) => h("li", {}, ...advice));
  const nothing = h("p", {}, "Nothing stands out: the data is in good shape.");
  return section("What to collect next", "", items.length ? h("ol", {}, ...items) : nothing);
}

/** @param {ReportData} data */
function matrixSection(data) {
  if (data.score.tested === 0) return;
  const shown = data.matrix.labels.length;
  const extent = shown < data.class_count ? ` These are the ${shown} most confused classes.` : "";
  const note = `Rows are the true classes, columns the answers. Open a cell for its examples.${extent}`;
  const card = section("Confusions", note, h("div", { class: "scroll" }, confusionMatrix(data)));
  card.classList.toggle("wide", shown > (card.querySelector(".turned") ? 7 : 10));
  return card;
}

/** @param {ReportData} data */
function classSection({ score }) {
  if (score.tested === 0) return;
  const rows = score.classes
    .toSorted((a, b) => a.recall - b.recall)
    .map((part) => [
      labelText(part.label),
      String(part.examples),
      percent(part.refused / part.tested, 0),
      shareCell(part.recall),
    ]);
  const table = dataTable(["Class", "Examples", "Refused", "Found"], rows);
  return section("By class", "The weakest first.", table);
}

/** @param {ReportData} data */
function groupSection({ score: { groups, group_count } }) {
  if (groups.length < 2) return;
  const rows = groups.map((part) => [
    labelText(part.group),
    String(part.tested),
    percent(part.refused / part.tested, 0),
    shareCell(part.accuracy),
  ]);
  const note =
    groups.length < group_count ? `The weakest of ${group_count}.` : "The weakest first.";
  return section("By group", note, dataTable(["Group", "Tested", "Refused", "Accuracy"], rows));
}

/** @param {ReportData} data */
function tradeSection({ trade: { curve, own }, score }) {
  if (curve.length === 0) return;
  /** @type {import("./charts.js").Line[]} */
  const lines = [
    { name: "wrong among the answers given", points: curve.map((p) => [p.refused, p.wrong]) },
    { name: "as the model is set", points: [[own.refused, own.wrong]], dots: true },
  ];
  if (score.unknown_tested > 0) {
    lines.push({
      name: "unknowns let in",
      points: curve.map((p) => [p.refused, p.unknown_accepted]),
    });
  }
  const highest = Math.max(0.04, ...lines.flatMap(({ points }) => points.map(([, y]) => y)));
  const across = shareAxis("real inputs refused", 0, Math.max(0.5, own.refused));
  const note =
    "The least confident answers are refused first. Training with --give-up sets how many.";
  return section(
    "Refusing or erring",
    note,
    lineChart(across, shareAxis("errors", 0, highest), lines),
  );
}

/** @param {ReportData} data */
function noiseSection({ scores, score }) {
  const noisy = scores.filter(({ noise, accuracy }) => noise !== null && accuracy !== null);
  if (noisy.length === 0) return;
  // Levels stand evenly apart, as the clean sound has no place on a scale of decibels.
  const levels = [
    null,
    ...new Set(noisy.map(({ snr }) => snr).sort((a, b) => Number(b) - Number(a))),
  ];
  const several = scores.some(({ method }) => method !== score.method);
  const firsts = noisy.filter(({ snr }) => snr === levels[1]);
  const lines = firsts.map(({ method, noise }) => ({
    name: several ? `${method}, ${noise}` : String(noise),
    dots: true,
    points: scores
      .filter((other) => other.method === method && [null, noise].includes(other.noise))
      .map(({ snr, accuracy }) => /** @type {[number, number]} */ ([levels.indexOf(snr), accuracy]))
      .sort(([a], [b]) => a - b),
  }));
  const across = {
    title: "signal-to-noise ratio",
    ticks: [...levels.keys()],
    format: (/** @type {number} */ i) => (i === 0 ? "clean" : `${levels[i]} dB`),
  };
  const lowest = Math.min(0.9, ...scores.map(({ accuracy }) => accuracy ?? 1));
  const note = "Noise was added to the tested sound only.";
  return section("In noise", note, lineChart(across, shareAxis("accuracy", lowest, 1), lines));
}

/** @param {ReportData} data */
function memberSection({ score: { members, accuracy } }) {
  if (members.length < 2) return;
  const rows = members.map((member) => [
    member.name,
    percent(member.weight, 0),
    String(member.only_right),
    shareCell(member.accuracy),
  ]);
  rows.push([h("b", {}, "together"), "", "", shareCell(accuracy ?? 0)]);
  const note = "“Only one right” counts the answers that no other member had.";
  const table = dataTable(["Member", "Weight", "Only one right", "Accuracy alone"], rows);
  return section("What each member adds", note, table);
}

/** @param {ReportData} data */
function methodSection({ scores }) {
  const clean = scores.filter(({ noise }) => noise === null);
  if (clean.length < 2) return;
  const rows = clean.map((score) => [
    labelText(score.method),
    `${score.train_seconds.toFixed(1)} s`,
    `± ${percent(score.split_deviation)}`,
    shareCell(score.accuracy ?? 0),
  ]);
  const note = "All on the same splits. The rest of this page is about the first.";
  return section("Methods", note, dataTable(["Method", "Training", "By split", "Accuracy"], rows));
}

/** @param {ReportData} data */
function fileSection(data) {
  const lists = doubtfulFiles(data);
  const note = lists.length ? "" : "No file looks mislabelled, duplicated, silent or clipped.";
  return section("Doubtful files", note, ...lists);
}

/** @param {ReportData} data */
function reportPage(data) {
  const size = `${counted(data.examples, "example")} of ${counted(data.class_count, "class", "classes")}`;
  const sections = [
    matrixSection,
    classSection,
    groupSection,
    tradeSection,
    noiseSection,
    memberSection,
    methodSection,
  ];
  return h(
    "main",
    {},
    h("h1", {}, "Evaluation of ", h("bdi", {}, data.title)),
    h("p", { class: "muted" }, `${size}. Method ${data.score.method}. Tested by ${data.protocol}.`),
    ...data.warnings.map((warning) => h("p", { class: "notice" }, warning)),
    headline(data),
    adviceSection(data),
    h("div", { class: "columns" }, ...sections.map((make) => make(data))),
    fileSection(data),
  );
}

/** @type {ReportData} */
const reportData = JSON.parse(document.getElementById("data")?.textContent ?? "");
document.title = `Evaluation of ${reportData.title}`;
document.body.append(reportPage(reportData));
