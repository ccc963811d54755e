// The script that every page loads: all that the phone can do without the server.
import { courier, startPhone } from "./app/phone.js";
import { startRouter } from "./app/router.js";
import { addPages } from "./app/page-lifecycle.js";
import { openCameraKey } from "./play/camera-key.js";
import { openHome, openStart } from "./pages/home.js";
import { openPlay } from "./play/screen.js";
import { openReferee } from "./pages/referee.js";
import { openSeats } from "./pages/seats.js";
import { openSheet } from "./pages/sheet.js";
import { openUnreachable, standInFor } from "./pages/offline-pages.js";
import { openUnsent } from "./pages/unsent.js";

/**
 * What other phones have done meanwhile reaches this phone's copy of the page's game.
 * @param {HTMLElement} page
 */
function lookAtGame({ dataset }) {
  if (dataset.game) courier.look(dataset.game);
}

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${zone};path=/;max-age=34560000;samesite=lax`;
navigator.serviceWorker?.register("/sw.js").catch(() => {});
startPhone();
addPages({
  home: [openSeats, openStart, openUnsent, openHome],
  club_start: [openSeats, openStart],
  games: [openUnsent],
  setup: [openSeats],
  play: [openPlay],
  referee: [openReferee],
  sheet: [openSheet],
  unreachable: [openUnreachable],
  any: [lookAtGame, openCameraKey],
});
startRouter(standInFor);
courier.send();
