// The table camera's page, and its small picture on the game's other pages.
import { gameAddress } from "../app/addresses.js";
import { element, find, mark, show, write } from "../app/dom.js";
import { follow } from "../app/live.js";
import { courier, games, onNews } from "../app/phone.js";
import { go } from "../app/router.js";
import { toast } from "../app/toast.js";
import { text } from "../engine/wording.js";
import { latest } from "../explain/narration.js";
import { Eye } from "./table-camera.js";
import { dismissQuestion, drawRings } from "./pictures.js";

const WATCHING = "eye";

/** @type {Eye | null} it goes on from page to page, so the scoring phone can be the camera too */
let eye = null;
let failure = "";
/** Draws whichever page is showing. */
let draw = () => {};

/**
 * This tab's, so that a reload goes on watching.
 * @param {string} [secret] to note
 */
function watched(secret) {
  try {
    if (secret !== undefined) sessionStorage.setItem(WATCHING, secret);
    return sessionStorage.getItem(WATCHING);
  } catch {
    return null;
  }
}

/** @param {string} secret */
function start(secret) {
  failure = "";
  eye = new Eye(secret, (reason) => {
    failure = reason;
    if (find("main").dataset.page !== "camera") toast(reason);
    stop();
  });
  eye.onChange = () => draw();
  watched(secret);
  eye.start();
}

function stop() {
  eye?.stop();
  eye?.video.remove();
  eye = null;
  watched("");
  draw();
}

/** @param {string} secret */
function isOver(secret) {
  const replica = games.get(secret);
  return replica.known && replica.history.game.over;
}

/**
 * It follows a finished game's table to the next, and stops for any other page.
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function placeTheEye(page, signal) {
  const secret = page.dataset.game ?? "";
  const old = eye && games.get(eye.secret);
  // A look back at a finished game leaves the camera with the one in play.
  if (eye && old && old.secret !== secret && !isOver(secret)) {
    if (secret && isOver(old.secret)) {
      eye.turnTo(secret);
      watched(secret);
    } else {
      toast(text("The table camera has stopped. Start it again."));
      stop();
    }
  }
  if (!eye && secret && watched() === secret && navigator.mediaDevices) start(secret);
  if (page.dataset.page !== "camera") showSmall(page, secret, signal);
  draw();
}

/**
 * @param {HTMLElement} page
 * @param {string} secret
 * @param {AbortSignal} signal
 */
function showSmall(page, secret, signal) {
  const link = Object.assign(element("a"), { id: "eye", href: gameAddress(secret, "camera/") });
  mark(link, "aria-label", text("Table camera"));
  const key = page.querySelector("#pad .camera");
  if (key) key.after(link);
  else page.append(link);
  draw = () => {
    show(link, eye !== null);
    if (key) show(key, eye === null);
    mark(link, "data-state", eye?.trouble ? "trouble" : eye?.moving ? "moving" : "still");
    showVideoIn(link);
  };
  signal.addEventListener("abort", () => (draw = () => {}));
}

/** @param {HTMLElement} frame */
function showVideoIn(frame) {
  if (!eye || eye.video.parentElement === frame) return;
  frame.prepend(eye.video);
  eye.play();
}

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function openViewfinder(page, signal) {
  const secret = page.dataset.game ?? "";
  const replica = games.get(secret);
  const key = find("#start-camera", page);
  const possible = Boolean(navigator.mediaDevices);
  show(find("#with-https", page), possible);
  show(find("#without-https", page), !possible);
  failure = "";

  draw = () => {
    write(key, eye ? text("Stop the camera") : text("Start the camera"));
    key.classList.toggle("primary", !eye);
    show(find("#viewfinder", page), eye !== null);
    show(find("#score-here", page), eye !== null);
    showVideoIn(find("#viewfinder", page));
    drawSeen(find("#viewfinder canvas", page));
    const trouble = failure || eye?.trouble;
    write(find("#camera-trouble", page), trouble ?? "");
    show(find("#camera-trouble", page), Boolean(trouble));
    write(find("#camera-state", page), eye && !trouble ? state(eye) : "");
    const told = replica.known && (replica.held.camera?.question?.words ?? latest(replica.history));
    write(find("#camera-latest", page), (eye && told) || "");
  };

  function onGameNews() {
    const { rematch } = replica.held;
    if (eye && rematch) go(gameAddress(rematch, "camera/"), { push: false });
    draw();
  }

  function flip() {
    const asked = replica.held.camera?.question;
    if (eye && asked) dismissQuestion(secret, asked.camera);
    if (eye) stop();
    else start(secret);
    draw();
  }

  key.addEventListener("click", flip, { signal });
  /** @type {HTMLFormElement} */
  const evidence = find("#evidence", page);
  evidence.addEventListener("change", () => evidence.requestSubmit(), { signal });
  onNews(onGameNews, signal);
  /** @param {string | null} stamp */
  const onStamp = (stamp) => stamp === replica.held.stamp || courier.look(secret);
  follow(gameAddress(secret, "events/"), onStamp, signal);
  signal.addEventListener("abort", () => (draw = () => {}));
}

/** @param {Eye} watching */
function state({ moving, dice }) {
  if (moving) return text("Waiting for everything to lie still");
  return dice.length ? text("Dice in view: {n}", { n: dice.length }) : text("No dice in view");
}

/** @param {HTMLCanvasElement} canvas */
function drawSeen(canvas) {
  canvas.width = eye?.video.videoWidth || 1;
  canvas.height = eye?.video.videoHeight || 1;
  if (eye && !eye.moving) drawRings(canvas, eye.dice, canvas.width);
}
