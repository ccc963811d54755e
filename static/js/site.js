// What every page shares.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

// Reads a key, or writes it; null removes it. Storage can be full or forbidden, and play goes on.
export function stored(key, value) {
  try {
    if (value === undefined) return JSON.parse(localStorage.getItem(key));
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    return null;
  }
}

document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone};path=/;max-age=34560000;samesite=lax`;
navigator.serviceWorker?.register("/sw.js").catch(() => {});

addEventListener("click", async ({ target }) => {
  if (target.closest("[data-menu]")) $("dialog").showModal();
  if (target.matches("dialog")) target.close();
  const button = target.closest("[data-share]");
  if (!button) return;
  const field = button.previousElementSibling;
  if (navigator.share) return navigator.share({ url: field.value }).catch(() => {});
  // The clipboard API needs HTTPS; this works on a home network too.
  field.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.share;
});

// A double tap must not send a form twice.
let sentAt = -Infinity;
addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (event.timeStamp - sentAt < 1000) event.preventDefault();
  else sentAt = event.timeStamp;
});
