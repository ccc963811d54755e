// The one script that every page loads. A `<main>` names its own scripts in `data-page`.
/** @import { Opener } from "./app/stage.js" */
import { courier, startPhone } from "./app/phone.js";
import { startRouter } from "./app/router.js";
import { setStage } from "./app/stage.js";
import { guardSwaps, htmx } from "./app/swaps.js";
import { translateWith } from "./engine/wording.js";
import { openCorrection } from "./pages/correct.js";
import { openHome } from "./pages/home.js";
import { openImport } from "./pages/import.js";
import { openLinks } from "./pages/links.js";
import { openPlay } from "./pages/play.js";
import { openReferee } from "./pages/referee.js";
import { openSeats } from "./pages/seats.js";
import { openSettings } from "./pages/settings.js";
import { openUnreachable, standInFor } from "./pages/stand-ins.js";
import { openUnsent } from "./pages/unsent.js";
import { openWatch } from "./pages/watch.js";

/** @type {Record<string, Opener[]>} */
const PAGES = {
  home: [openSeats, openUnsent, openHome],
  games: [openUnsent],
  setup: [openSeats, openSettings],
  change_rules: [openSettings],
  play: [openPlay],
  watch: [openWatch],
  correct: [openCorrection],
  referee: [openReferee],
  import: [openImport],
  unreachable: [openUnreachable],
};

/** @type {Opener} */
function openAnyPage(page, signal) {
  htmx()?.process(page);
  openLinks(page, signal);
  // What the page's forms change, and what other phones do meanwhile, reaches this phone's copy.
  if (page.dataset.game) courier.look(page.dataset.game);
}

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${zone};path=/;max-age=34560000;samesite=lax`;
navigator.serviceWorker?.register("/sw.js").catch(() => {});
translateWith(/** @type {{phrases?: Record<string, string>}} */ (window).phrases ?? {});
startPhone();
guardSwaps();
setStage((page) => [...(PAGES[page.dataset.page ?? ""] ?? []), openAnyPage]);
startRouter(standInFor);
courier.send();
