// The screen and the voice. WebKit grants each for the first time only inside a tap.
import { find, show, write } from "./dom.js";
import { shelf } from "./phone.js";

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
function onEachTap(listener, signal) {
  addEventListener("click", listener, { signal, capture: true });
  addEventListener("keydown", listener, { signal, capture: true });
}

/** @param {AbortSignal} signal */
export function keepAwake(signal) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let asking = 0;

  async function request() {
    if (document.hidden || (lock && !lock.released)) return;
    const own = ++asking;
    const granted = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (own === asking && !signal.aborted) lock = granted;
    else granted?.release();
  }

  // A TV is never tapped, so ask at once as well.
  request();
  onEachTap(request, signal);
  document.addEventListener("visibilitychange", request, { signal });
  signal.addEventListener("abort", () => lock?.release());
}

/**
 * Returns a function that tells screen readers a result, and says it aloud if that is switched on.
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function announcer(page, signal) {
  /** @type {HTMLInputElement} */
  const aloud = find("#announce", page);
  const canSpeak = "speechSynthesis" in window;
  let unlocked = false;

  /** @param {string} words */
  function speak(words) {
    // A voice reads "1 050" as two numbers.
    const speech = new SpeechSynthesisUtterance(words.replace(/(\d)\u00a0(?=\d)/g, "$1"));
    speech.lang = document.documentElement.lang;
    speechSynthesis.cancel();
    speechSynthesis.speak(speech);
  }

  show(aloud.closest("label") ?? aloud, canSpeak);
  aloud.checked = canSpeak && shelf.read("announce") === true;
  aloud.addEventListener("change", () => shelf.write("announce", aloud.checked), { signal });
  onEachTap(() => {
    if (!aloud.checked || unlocked) return;
    unlocked = true;
    speak("");
  }, signal);

  return (/** @type {string} */ words) => {
    write(find("#spoken", page), words);
    if (aloud.checked) speak(words);
  };
}
