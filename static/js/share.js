// The button beside a link opens the phone's share sheet, or else copies the link.
addEventListener("click", ({ target }) => {
  if (!target.matches("[data-share]")) return;
  const field = target.previousElementSibling;
  if (navigator.share) return navigator.share({ url: field.value }).catch(() => {});
  // The clipboard API needs HTTPS; this works on a home network too.
  field.select();
  if (document.execCommand("copy")) target.textContent = target.dataset.share;
});
