// After another phone's entry the keys are held, so that a second scorer, a little behind with the
// same dice, cannot spill into the next turn.

const AT_FIRST = 3000;
const AFTER_A_TAP = 2000;

export class Hold {
  #until = 0;
  #timer = 0;

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.onEnd = onEnd;
  }

  get on() {
    return this.#timer !== 0;
  }

  begin() {
    this.#lastFor(AT_FIRST);
  }

  /** Someone who is still tapping has not seen the notice yet. */
  prolong() {
    if (this.on) this.#lastFor(Math.max(AFTER_A_TAP, this.#until - performance.now()));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  end() {
    this.stop();
    this.onEnd();
  }

  /** @param {number} time */
  #lastFor(time) {
    clearTimeout(this.#timer);
    this.#until = performance.now() + time;
    this.#timer = setTimeout(() => this.end(), time);
  }
}
