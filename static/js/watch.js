import { live, start } from "./live.js";
import { $ } from "./site.js";

live.onBoard = () => ($("#latest").textContent = $("#board").dataset.latest);
start();
