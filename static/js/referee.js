// The referee's dice keys type into the dice box that was used last.
import { $, $$ } from "./site.js";

let box = $$("[data-dice-box]").find(({ value, name }) => !value && name !== "keep") ?? $("[data-dice-box]");
let judged = $(".verdict") && box.name === "dice";
const mark = () => $$("[data-dice-box]").forEach((other) => other.classList.toggle("active", other === box));

addEventListener("focusin", ({ target }) => {
  if (!target.matches("[data-dice-box]")) return;
  box = target;
  judged = false;
  mark();
});
$(".faces").addEventListener("click", ({ target }) => {
  const { face } = target.closest("button")?.dataset ?? {};
  if (face === undefined) return;
  // After a verdict, the next die begins a new throw.
  box.value = face ? (judged ? "" : box.value) + face : box.value.slice(0, -1);
  judged = false;
});
mark();
