// The pad on a correction: steps gather here, and the server previews each complete turn.
import { draw, pad } from "./pad.js";
import { $ } from "./site.js";

const beginning = JSON.parse($("#board").dataset.turn);
const field = $("[name=play]");
const steps = [];
let previewed = field.value;

function preview(play) {
  if (play === previewed) return;
  field.value = previewed = play;
  // Never leave an older turn's Confirm under the new one.
  htmx.trigger(field, "htmx:abort");
  $("#preview").replaceChildren();
  if (play) htmx.trigger(field, "complete");
}

pad.turn = beginning;
pad.onPlay = (play, after, label) => steps.push({ play, after, label });
pad.onUndo = () => {
  steps.pop();
  pad.turn = steps.at(-1)?.after ?? beginning;
};
pad.onChange = () => {
  const ended = steps.length && !pad.turn;
  // Entering more after a complete turn starts it over.
  if (ended && (pad.dice || pad.total)) {
    steps.length = 0;
    pad.turn = beginning;
    return draw();
  }
  if (pad.canUndo !== steps.length > 0) {
    pad.canUndo = !pad.canUndo;
    return draw();
  }
  const words = steps.map(({ play }) => play);
  $("#latest").textContent = steps.map(({ label }) => label).join(", ");
  // A typed total is a whole turn already, so it needs no Bank before Confirm.
  if (pad.total) preview([...words, `total=${pad.total}`].join(" "));
  else if (ended || steps.length || pad.dice || field.defaultValue !== previewed) preview(ended ? words.join(" ") : "");
};
$("#preview").addEventListener("htmx:afterSettle", () => pad.total || $("[name=confirm]")?.focus());
draw();
