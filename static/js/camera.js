// The camera's scripts. They come when a camera is first used.
import { addPages } from "./app/page-lifecycle.js";
import { openPadCamera } from "./camera/on-the-pad.js";
import { openRefereeCamera } from "./camera/on-the-referee.js";
import { openViewfinder, placeTheEye } from "./camera/viewfinder.js";

addPages({
  play: [openPadCamera],
  referee: [openRefereeCamera],
  referee_turn: [openRefereeCamera],
  camera: [openViewfinder],
  any: [placeTheEye],
});
