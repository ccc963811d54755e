// Tells a page when its game or its night may have changed: by the server's stream, or else by the clock.

const POLL = 3000;
const STREAM_SILENCE = 45_000;

/**
 * @param {string} address of the stream
 * @param {(stamp: string | null) => void} onStamp null means "look for yourself"
 * @param {AbortSignal} signal
 */
export function follow(address, onStamp, signal) {
  /** @type {EventSource | null} */
  let stream = null;
  let heard = 0;
  let working = false;

  // One stream a page, and none while hidden: browsers allow few, and phones drop them silently.
  function listen() {
    stream?.close();
    working = false;
    if (document.hidden) return;
    heard = Date.now();
    stream = new EventSource(address);
    stream.onmessage = ({ data }) => {
      heard = Date.now();
      working = true;
      onStamp(data);
    };
    stream.onerror = () => (working = false);
  }

  function wake() {
    listen();
    if (!document.hidden) onStamp(null);
  }

  const timer = setInterval(() => {
    if (document.hidden) return;
    const closed = stream?.readyState === EventSource.CLOSED;
    if (Date.now() - heard > (closed ? 3 * POLL : STREAM_SILENCE)) wake();
    else if (!working) onStamp(null);
  }, POLL);
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", wake, { signal });
  addEventListener("offline", () => onStamp(null), { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    stream?.close();
  });
  listen();
}
