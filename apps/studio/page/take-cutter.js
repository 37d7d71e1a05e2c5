const FRAME_SECONDS = 0.02;
/** In frames. Takes are cut generously: the model finds the word within them. */
const FRAMES = { onset: 3, shortest: 5, leadIn: 15, pause: 25, longest: 400, history: 200 };
const RISE_DB = 12;
const QUIETEST_DB = -70;

/** @typedef {{samples: Float32Array, level: number}} Frame */

/** @param {Float32Array} samples */
function levelOf(samples) {
  const mean = samples.reduce((sum, x) => sum + x, 0) / samples.length;
  const power = samples.reduce((sum, x) => sum + (x - mean) ** 2, 0) / samples.length;
  return Math.max(QUIETEST_DB, 10 * Math.log10(power));
}

/** Cuts a stream of sound into takes, at its pauses. */
export class TakeCutter {
  /** @type {Frame[]} the take so far, or between takes the lead-in of the next */
  #frames = [];
  /** @type {number[]} */
  #recentLevels = [];
  #awake = false;
  #inTake = false;
  /** Frames in a row that speak for a change: loud ones between takes, quiet ones within. */
  #run = 0;
  #frame;
  #filled = 0;
  #onTake;
  #onLevel;

  /**
   * @param {number} rate
   * @param {(frames: Float32Array[]) => void} onTake
   * @param {(share: number, inTake: boolean) => void} onLevel
   */
  constructor(rate, onTake, onLevel) {
    this.#frame = new Float32Array(Math.round(rate * FRAME_SECONDS));
    this.#onTake = onTake;
    this.#onLevel = onLevel;
  }

  /** @param {Float32Array} samples */
  push(samples) {
    for (const sample of samples) {
      this.#frame[this.#filled++] = sample;
      if (this.#filled < this.#frame.length) continue;
      this.#filled = 0;
      this.#addFrame({ samples: this.#frame.slice(), level: levelOf(this.#frame) });
    }
  }

  /** Ends the take that is under way, if there is one. */
  flush() {
    // A microphone that wakes from silence, or a fan that starts, only looks like a word until the
    // floor has caught up with it.
    const threshold = this.#threshold();
    const loud = this.#frames.filter(({ level }) => level > threshold);
    if (this.#inTake && loud.length >= FRAMES.shortest) {
      this.#onTake(this.#frames.map(({ samples }) => samples));
    }
    this.#frames = this.#frames.slice(-FRAMES.leadIn);
    this.#inTake = false;
    this.#run = 0;
  }

  /** @param {Frame} frame */
  #addFrame(frame) {
    this.#frames.push(frame);
    // The zeros of a microphone that is still waking would hold the floor down for seconds.
    this.#awake ||= frame.samples.some((sample) => sample !== 0);
    const history = this.#awake ? FRAMES.history : FRAMES.onset;
    if (this.#recentLevels.push(frame.level) > history) this.#recentLevels.shift();
    const loud = frame.level > this.#threshold();
    this.#run = loud === this.#inTake ? 0 : this.#run + 1;
    if (this.#inTake) {
      if (this.#run >= FRAMES.pause || this.#frames.length >= FRAMES.longest) this.flush();
    } else if (this.#run >= FRAMES.onset) {
      this.#inTake = true;
      this.#run = 0;
    } else if (this.#frames.length > FRAMES.leadIn) {
      this.#frames.shift();
    }
    this.#onLevel(1 - frame.level / QUIETEST_DB, this.#inTake);
  }

  #threshold() {
    const levels = this.#recentLevels.toSorted((a, b) => a - b);
    return levels[Math.floor(levels.length / 5)] + RISE_DB;
  }
}
