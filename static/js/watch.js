import { live, start } from "./live.js";
import { $ } from "./site.js";

const cameAfterRematch = $("#next-game");
live.onBoard = () => {
  $("#latest").textContent = $("#board").dataset.latest;
  // A TV has nobody to tap for it. Whoever opens an old game on purpose stays there.
  if (!cameAfterRematch) $("#next-game")?.click();
};
start();
