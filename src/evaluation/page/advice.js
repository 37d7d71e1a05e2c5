// What to collect next. Each rule gives one piece of advice, or nothing; the most useful come first.
import { counted, labelList, labelText, percent } from "./dom.js";

/** @typedef {(data: ReportData) => import("./dom.js").Child[] | undefined} Rule */

const ENOUGH_EXAMPLES = 5;

/** @type {Rule} */
function checkFiles({ finding_counts }) {
  const { trained_on, ...faults } = finding_counts;
  if (trained_on) {
    return [
      `Test on new examples. The model was trained on ${trained_on} of these, so the figures flatter it.`,
    ];
  }
  const count = Object.values(faults).reduce((sum, each) => sum + each, 0);
  if (count === 0) return;
  return [`Check the ${counted(count, "doubtful file")} listed below, and mend any that is wrong.`];
}

/** @type {Rule} */
function fillSmallClasses({ score, splits }) {
  const small = score.classes.filter(({ examples }) => examples < ENOUGH_EXAMPLES);
  if (small.length === 0 || splits === 1) return;
  const labels = labelList(small.map(({ label }) => label));
  return ["Bring ", ...labels, ` up to at least ${ENOUGH_EXAMPLES} examples.`];
}

/** @type {Rule} */
function helpWeakClasses({ score }) {
  const errors = 1 - (score.accuracy ?? 1);
  const weak = score.classes
    .filter(({ recall }) => 1 - recall > Math.max(0.02, Math.min(0.2, 1.5 * errors)))
    .sort((a, b) => a.recall - b.recall);
  if (weak.length === 0) return;
  const labels = labelList(weak.map(({ label }) => label));
  const worst = `${weak.length > 1 ? "The weakest" : "It"} is found ${percent(weak[0].recall, 0)}`;
  return ["Add examples of ", ...labels, `. ${worst} of the time.`];
}

/** @type {Rule} */
function separatePair({ matrix, input }) {
  const [worst] = matrix.cells
    .filter(({ row, column, examples }) => row !== column && examples.length >= 2)
    .sort((a, b) => b.count - a.count);
  if (!worst) return;
  const unlike = input === "speech" ? "words that sound" : "classes that are";
  return [
    `In ${worst.count} answers, `,
    labelText(matrix.labels[worst.row]),
    " was taken for ",
    labelText(matrix.labels[worst.column]),
    `. Add examples of both, or choose ${unlike} less alike.`,
  ];
}

/** @type {Rule} */
function addPeople({ by_group, score, splits }) {
  if (!by_group && splits > 1) {
    return [
      "If other people will use the model, collect from some of them and name each as a group. ",
      "No one was held out here, so these figures may not hold for a newcomer.",
    ];
  }
  const [weakest] = score.groups;
  if (!weakest || weakest.accuracy > (score.accuracy ?? 0) - 0.05) return;
  return [
    "Collect from more people like ",
    labelText(weakest.group),
    `, who gets only ${percent(weakest.accuracy, 0)} right.`,
  ];
}

/** @type {Rule} */
function recordNoise({ score, scores }) {
  const hurt = scores.find(
    ({ method, snr, accuracy }) =>
      method === score.method && (snr ?? -1) >= 10 && (score.accuracy ?? 0) - (accuracy ?? 0) > 0.1,
  );
  if (!hurt) return;
  return [
    `Noise at ${hurt.snr} dB brings accuracy down to ${percent(hurt.accuracy ?? 0, 0)}. `,
    "If the place of use is noisy, record a minute of it and train with --train-noise.",
  ];
}

/** @type {Rule} */
function addUnknowns({ score }) {
  if (score.unknown_refused !== null && score.unknown_refused >= 0.8) return;
  const state =
    score.unknown_refused === null
      ? "Nothing here tests that they are refused."
      : `Only ${percent(score.unknown_refused, 0)} of them are refused now.`;
  return ["Add things that are none of your classes under ", labelText("_unknown_"), `. ${state}`];
}

/** @param {ReportData} data */
export function advise(data) {
  return [
    checkFiles,
    fillSmallClasses,
    helpWeakClasses,
    separatePair,
    addPeople,
    recordNoise,
    addUnknowns,
  ].flatMap((rule) => {
    const advice = rule(data);
    return advice ? [advice] : [];
  });
}
