import assert from "node:assert/strict";
import { test } from "node:test";
import { TakeCutter } from "../../apps/studio/page/take-cutter.js";

const RATE = 8000;
const [ROOM, FAN, WORD] = [0.002, 0.02, 0.3];

/** The seconds of each take that is cut from stretches of [seconds, amplitude]. */
function cut(...stretches) {
  const takes = [];
  const cutter = new TakeCutter(
    RATE,
    (frames) => takes.push((frames.length * frames[0].length) / RATE),
    () => {},
  );
  for (const [seconds, amplitude] of stretches) {
    cutter.push(Float32Array.from({ length: seconds * RATE }, (_, i) => amplitude * Math.sin(i)));
  }
  cutter.flush();
  return takes;
}

test("each word is one take, with room around it", () => {
  assert.deepEqual(cut([1, ROOM], [0.4, WORD], [1, ROOM], [0.6, WORD], [1, ROOM]), [1.16, 1.36]);
});

test("a short gap does not split a word", () => {
  assert.equal(cut([1, ROOM], [0.2, WORD], [0.3, ROOM], [0.2, WORD], [1, ROOM]).length, 1);
});

test("a word that is under way when recording stops is kept", () => {
  assert.equal(cut([1, ROOM], [0.4, WORD]).length, 1);
});

test("a click, a fan and a microphone that wakes are not words", () => {
  assert.deepEqual(cut([1, ROOM], [0.06, WORD], [1, ROOM]), []);
  assert.deepEqual(cut([1, ROOM], [10, FAN]), []);
  assert.deepEqual(cut([0.3, 0], [5, ROOM]), []);
});

test("words just after the microphone wakes are told apart", () => {
  const words = [0.4, WORD];
  assert.equal(cut([0.5, 0], [0.5, FAN], words, [0.8, FAN], words, [0.8, FAN]).length, 2);
});

test("words out of digital silence are kept", () => {
  assert.equal(cut([1, 0], [0.4, WORD], [1, 0], [0.4, WORD], [1, 0]).length, 2);
});
