// The parts of the report that show single examples: the confusion matrix and the doubtful files.
import { counted, h, labelText, play, sureness } from "./dom.js";

/** @type {Record<FindingKind, string>} */
const FINDING_TITLES = {
  mislabelled: "Perhaps mislabelled",
  two_labels: "Under two labels",
  duplicate: "Duplicated",
  trained_on: "Also in the training data",
  silent: "Silent or blank",
  clipped: "Clipped",
};

/**
 * @param {Exhibit} exhibit
 * @param {import("./dom.js").Child[]} remark
 */
function exhibitCard({ path, group, picture, sound }, ...remark) {
  const image = picture
    ? h("img", { src: picture, alt: "" })
    : h("span", { class: "muted" }, "not included");
  const view = sound
    ? h(
        "button",
        { class: "view playable", "aria-label": `Play ${path}`, onclick: () => play(sound) },
        image,
      )
    : h("div", { class: "view" }, image);
  const name = h("bdi", { class: "muted", title: path }, path.split("/").slice(-2).join("/"));
  const source = group && h("bdi", { class: "muted" }, group);
  return h("li", { class: "exhibit" }, view, h("span", {}, ...remark), name, source);
}

/**
 * @param {ReportData} data
 * @param {MatrixCell} cell
 */
function openCell({ matrix, exhibits }, { row, column, count, examples }) {
  const title =
    row === column
      ? [labelText(matrix.labels[row]), ", answered rightly"]
      : [labelText(matrix.labels[row]), " taken for ", labelText(matrix.labels[column])];
  const cards = examples.map(({ exhibit, confidence, refused }) =>
    exhibitCard(exhibits[exhibit], sureness(confidence), refused && ", refused"),
  );
  const extent = examples.length < count && `; the ${examples.length} most confident are shown`;
  const dialog = h(
    "dialog",
    { "aria-labelledby": "cell-title", closedby: "any", onclose: () => dialog.remove() },
    h(
      "header",
      {},
      h("h2", { id: "cell-title" }, ...title),
      h("button", { onclick: () => dialog.close() }, "Close"),
    ),
    h("p", { class: "muted" }, counted(count, "answer"), extent, "."),
    h("ul", { class: "exhibits" }, ...cards),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {ReportData} data */
export function confusionMatrix(data) {
  const { labels, cells } = data.matrix;
  const grid = labels.map(() => labels.map(() => h("td")));
  const tested = new Map(data.score.classes.map((part) => [part.label, part.tested]));
  for (const cell of cells) {
    const [label, best] = [labels[cell.row], labels[cell.column]];
    const description = `${label} answered as ${best}: ${cell.count}`;
    const button = h(
      "button",
      {
        class: label === best ? "right" : "wrong",
        title: description,
        "aria-label": description,
        onclick: () => openCell(data, cell),
      },
      String(cell.count),
    );
    // The square root keeps rare confusions visible.
    button.style.setProperty("--share", String(Math.sqrt(cell.count / (tested.get(label) ?? 1))));
    grid[cell.row][cell.column].append(button);
  }
  /** @type {(label: string, scope: string) => Node} */
  const heading = (label, scope) => h("th", { scope, title: label }, labelText(label));
  const dense = labels.length > 12;
  const upright = labels.every((label) => label.length <= (dense ? 2 : 5));
  return h(
    "table",
    { class: `matrix ${dense ? "dense" : ""} ${upright ? "" : "turned"}` },
    h("tr", {}, h("td"), ...labels.map((label) => heading(label, "col"))),
    ...grid.map((row, i) => h("tr", {}, heading(labels[i], "row"), ...row)),
  );
}

/** @param {ReportData} data */
export function doubtfulFiles({ findings, finding_counts, exhibits }) {
  return Object.entries(FINDING_TITLES).flatMap(([kind, title]) => {
    const cards = findings
      .filter((finding) => finding.kind === kind)
      .map(({ exhibit, best, same_as }) =>
        exhibitCard(
          exhibits[exhibit],
          labelText(exhibits[exhibit].label),
          ...(best ? [" seems to be ", labelText(best)] : []),
          ...(same_as ? [", same as ", h("bdi", {}, same_as)] : []),
        ),
      );
    const count = finding_counts[/** @type {FindingKind} */ (kind)];
    if (!count) return [];
    const extent = cards.length < count ? `${cards.length} of ${count}` : count;
    return [h("h3", {}, `${title} (${extent})`), h("ul", { class: "exhibits" }, ...cards)];
  });
}
