// Shrinks a picture, and has the server read it.
import { gameAddress } from "../app/addresses.js";
import { ask, askForJson } from "../app/http.js";
import { Refusal, unreadable } from "../engine/errors.js";
import { text } from "../engine/wording.js";

const LONG_SIDE = 1024;
const QUALITY = 0.8;
const MAX_MEGABYTES = 20;
const MAX_MEGAPIXELS = 64;
const PATIENCE = 15_000;

/**
 * @typedef {{x: number, y: number, edge: number, face: string, sure: boolean}} Found
 * @typedef {{camera: string, dice: Found[], complete: boolean, picture: HTMLCanvasElement}} Photo
 */

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  return pen;
}

/**
 * Upright, since a browser draws a picture as the phone was held, and without its metadata.
 * @param {CanvasImageSource} source
 * @param {number} width
 * @param {number} height
 */
export function shrunk(source, width, height) {
  const scale = Math.min(1, LONG_SIDE / Math.max(width, height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height].map((side) => Math.ceil(side * scale));
  penOf(canvas).drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * The server's answer, a refusal with its status as the code, or null if none came.
 * @param {string} address
 * @param {HTMLCanvasElement} picture
 * @returns {Promise<any>}
 */
export async function sendPicture(address, picture) {
  /** @type {Blob | null} */
  const body = await new Promise((resolve) => picture.toBlob(resolve, "image/jpeg", QUALITY));
  const reply = await askForJson(address, { method: "POST", body }, PATIENCE);
  if (!reply) return null;
  const { status, body: answer } = reply;
  if (status === 200 && answer) return answer;
  const cause = [403, 404].includes(status)
    ? text("This link no longer works. It has been replaced, or the game deleted.")
    : text("The server is busy. Try again shortly.");
  return new Refusal(String(status), answer?.refusal ?? cause);
}

/**
 * Tells the table camera that the dice in its question were no throw. False without the server.
 * @param {string} secret
 * @param {string} key
 */
export async function dismissQuestion(secret, key) {
  const reply = await ask(gameAddress(secret, `camera/${key}/dismiss/`), { method: "POST" });
  return Boolean(reply?.response.ok);
}

/**
 * @param {File} file
 * @returns {Promise<HTMLCanvasElement | Refusal>}
 */
async function opened(file) {
  if (file.size > MAX_MEGABYTES * 1024 ** 2) {
    return unreadable(text("A picture can be {most} MB at most.", { most: MAX_MEGABYTES }));
  }
  const image = new Image();
  const loaded = new Promise((resolve) => (image.onload = image.onerror = resolve));
  image.src = URL.createObjectURL(file);
  await loaded;
  URL.revokeObjectURL(image.src);
  const { naturalWidth: width, naturalHeight: height } = image;
  if (!width || !height) return unreadable(text("That file is not a picture."));
  if (width * height <= MAX_MEGAPIXELS * 1e6) return shrunk(image, width, height);
  const most = MAX_MEGAPIXELS;
  return unreadable(text("A picture can have {most} megapixels at most.", { most }));
}

/**
 * @param {File} file
 * @param {() => Promise<string>} address
 * @returns {Promise<Photo | Refusal>}
 */
async function read(file, address) {
  const picture = await opened(file);
  if (picture instanceof Refusal) return picture;
  const answer = await sendPicture(await address(), picture);
  if (!answer) return unreadable(text("The camera needs the server. Tap the dice in."));
  if (answer instanceof Refusal) return answer;
  if (answer.dice.length) return { ...answer, picture };
  return unreadable(text("No dice were found in the picture. Come closer, or tap them in."));
}

/**
 * Reads each picture that is taken with the page's camera key. Only the latest counts.
 * @param {HTMLInputElement} picker
 * @param {() => Promise<string>} address
 * @param {() => (photo: Photo | Refusal) => void} begin called at once; gives what takes the result
 * @param {AbortSignal} signal
 */
export function onEachPicture(picker, address, begin, signal) {
  let latest = 0;
  async function onPicked() {
    const file = picker.files?.[0];
    if (!file) return;
    const [own, finish] = [++latest, begin()];
    picker.value = "";
    picker.blur();
    picker.parentElement?.classList.add("reading");
    const photo = await read(file, address);
    if (own !== latest || signal.aborted) return;
    picker.parentElement?.classList.remove("reading");
    finish(photo);
  }
  picker.addEventListener("change", onPicked, { signal });
  onPicked(); // the first one is what brought this script
}

/**
 * Rings each die, with the face that was read.
 * @param {HTMLCanvasElement} canvas
 * @param {Found[]} dice
 * @param {number} scale
 */
export function drawRings(canvas, dice, scale) {
  const pen = penOf(canvas);
  const badge = Math.max(canvas.width, canvas.height) / 42;
  Object.assign(pen, { lineWidth: badge / 4, textAlign: "center", textBaseline: "middle" });
  pen.font = `700 ${badge * 1.3}px system-ui, sans-serif`;
  for (const die of dice) {
    const [x, y, reach] = [die.x * scale, die.y * scale, die.edge * scale * 0.9];
    pen.strokeStyle = pen.fillStyle = die.sure ? "#8fe3b4" : "#f3c453";
    pen.beginPath();
    pen.arc(x, y, reach, 0, 2 * Math.PI);
    pen.stroke();
    pen.beginPath();
    pen.arc(x, y - reach - badge / 2, badge, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = "#1d2420";
    pen.fillText(die.face + (die.sure ? "" : "?"), x, y - reach - badge / 2);
  }
}
