// Refuses a file that is too large before it is sent over a slow connection.
import { $ } from "./site.js";

const file = $("[type=file]");
file?.addEventListener("change", () => {
  file.setCustomValidity(file.files[0]?.size > file.dataset.most ? file.dataset.tooLarge : "");
  file.reportValidity();
});
