// This phone as a game's table camera: it watches the video, and sends a picture of each rest.
/** @import { Found } from "./pictures.js" */
/** @import { View } from "./stillness.js" */
import { gameAddress } from "../app/addresses.js";
import { keepAwake } from "../app/device.js";
import { courier, games, newKey } from "../app/phone.js";
import { Refusal } from "../engine/errors.js";
import { text } from "../engine/wording.js";
import { sendPicture, shrunk } from "./pictures.js";
import { Stillness } from "./stillness.js";

const BETWEEN_FRAMES = 70;
const SMALL_SIDE = 128;
const BEFORE_ANOTHER_LOOK = 600;
const MORE_LOOKS = 2;
const RETRY = 1000;
/** By then the table may have tapped the throw in, or gone on without it. */
const STALE_AFTER = 3000;
const WANTED = { video: { facingMode: "environment", width: 1280, height: 960 } };

/** @typedef {{picture: HTMLCanvasElement, view: View, at: number, looks: number}} Look */

export class Eye {
  video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  /** @type {Found[]} as parts of the picture's width */
  dice = [];
  trouble = "";
  onChange = () => {};
  #ending = new AbortController();
  #small = document.createElement("canvas");
  #stillness = new Stillness();
  /** @type {Look[]} in order, since each throw tells the keep before it */
  #waiting = [];
  #sending = false;
  #missedOne = false;
  #phone = newKey();
  #inCharge = false;

  /**
   * @param {string} secret
   * @param {(reason: string) => void} onEnd when it cannot go on
   */
  constructor(secret, onEnd) {
    this.secret = secret;
    this.onEnd = onEnd;
  }

  get moving() {
    return this.#stillness.moving;
  }

  async start() {
    const { signal } = this.#ending;
    const stream = await navigator.mediaDevices.getUserMedia(WANTED).catch((error) => {
      if (!signal.aborted) this.#end(whyNoCamera(error));
    });
    if (!stream) return;
    const [track] = stream.getTracks();
    if (signal.aborted) return track.stop();
    track.onended = () => this.#end(text("The table camera has stopped. Start it again."));
    this.video.srcObject = stream;
    this.play();
    const timer = setInterval(() => this.#watch(), BETWEEN_FRAMES);
    keepAwake(signal);
    // A phone gives a hidden page no frames, and anything may have happened meanwhile.
    document.addEventListener("visibilitychange", () => this.#lookAfresh(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      track.stop();
    });
  }

  /** A video pauses when it is moved to another page. */
  play() {
    this.video.play().catch(() => {});
  }

  stop() {
    this.#ending.abort();
  }

  /** @param {string} secret of the table's next game */
  turnTo(secret) {
    this.secret = secret;
    this.#inCharge = false;
    this.#lookAfresh();
  }

  #lookAfresh() {
    this.#stillness = new Stillness();
    this.play();
  }

  /** @param {string} reason */
  #end(reason) {
    this.stop();
    this.onEnd(reason);
  }

  #watch() {
    const { videoWidth: width, videoHeight: height, paused } = this.video;
    if (!width || paused) return;
    const small = this.#small;
    const scale = SMALL_SIDE / Math.max(width, height);
    [small.width, small.height] = [width, height].map((side) => Math.round(side * scale));
    const pen = small.getContext("2d", { willReadFrequently: true });
    if (!pen) return;
    pen.imageSmoothingQuality = "medium";
    pen.drawImage(this.video, 0, 0, small.width, small.height);
    const { moving } = this;
    const frame = pen.getImageData(0, 0, small.width, small.height);
    const view = this.#stillness.see(frame, performance.now());
    if (view) this.#look(view, MORE_LOOKS);
    if (moving !== this.moving) this.onChange();
  }

  /**
   * @param {View} view
   * @param {number} looks how many more it may take if a face is in doubt
   */
  #look(view, looks) {
    const { video } = this;
    const picture = shrunk(video, video.videoWidth, video.videoHeight);
    this.#waiting.push({ picture, view, at: performance.now(), looks });
    this.#sendAll();
  }

  /** @param {Look} look */
  #isStale({ at }) {
    return performance.now() - at > STALE_AFTER;
  }

  async #sendAll() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.#waiting.length && !this.#ending.signal.aborted) {
      if (this.#isStale(this.#waiting[0])) {
        this.#waiting = this.#waiting.slice(-1);
        this.#missedOne = true;
      }
      const [look] = this.#waiting;
      const isDone = await this.#send(look);
      this.onChange();
      if (isDone) this.#waiting.shift();
      else await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
    this.#sending = false;
  }

  /**
   * False if it is to be sent again.
   * @param {Look} look
   */
  async #send(look) {
    // A bank that was tapped on this phone must get there first.
    if (games.get(this.secret).unsent) await courier.send();
    const { secret, unsent } = games.get(this.secret);
    const view = this.#missedOne ? "late" : look.view;
    const query = `phone=${this.#phone}&view=${view}&start=${!this.#inCharge}`;
    const address = gameAddress(secret, `camera/look/?${query}`);
    const answer = unsent ? null : await sendPicture(address, look.picture);
    if (!answer || answer instanceof Refusal) {
      this.trouble = answer?.message ?? text("The camera needs the server. Tap the dice in.");
      if (answer && ["403", "404", "409", "422"].includes(answer.code)) this.#end(this.trouble);
      return false;
    }
    this.#inCharge ||= secret === games.get(this.secret).secret;
    [this.trouble, this.dice, this.#missedOne] = ["", answer.dice, false];
    courier.look(secret);
    // The lens may not have found its focus yet.
    const again = () => this.moving || this.#waiting.length || this.#look("clear", look.looks - 1);
    if (answer.lookAgain && look.looks && view === "clear") setTimeout(again, BEFORE_ANOTHER_LOOK);
    return true;
  }
}

/** @param {Error} error */
function whyNoCamera({ name }) {
  if (name === "NotAllowedError") {
    return text("This page may not use the camera. Allow it in the browser’s settings.");
  }
  return name === "NotFoundError"
    ? text("This device has no camera.")
    : text("The camera could not be opened. Another app may be using it.");
}
