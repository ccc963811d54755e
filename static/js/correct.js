// The pad on a correction: steps gather here, and the server previews each complete turn.
import { draw, pad } from "./pad.js";
import { $ } from "./site.js";

const field = $("[name=play]");
const steps = [];
let previewed = "";

function preview(play) {
  if (play === previewed) return;
  field.value = previewed = play;
  // Never leave an older turn's Confirm under the new one.
  htmx.trigger(field, "htmx:abort");
  $("#preview").replaceChildren();
  if (play) htmx.trigger(field, "complete");
}

pad.turn = JSON.parse($("#board").dataset.turn);
pad.onPlay = (step) => (pad.canUndo = steps.push(step));
pad.onUndo = () => {
  pad.turn = steps.pop().before;
  pad.canUndo = steps.length;
};
pad.onChange = () => {
  // Once the turn is complete the keys give way to the consequences, until Undo.
  $("#pad").classList.toggle("complete", !pad.turn);
  $("#latest").textContent = steps.map(({ label }) => label).join(", ");
  const words = steps.map(({ play }) => play);
  // A typed total is a whole turn already, so it needs no Bank before Confirm.
  if (pad.total) preview([...words, `total=${pad.total}`].join(" "));
  else preview(pad.turn ? "" : words.join(" "));
};
$("#preview").addEventListener("htmx:afterSettle", () => pad.total || $("[name=confirm]")?.focus());
draw();
