// The scripts of pages that only the server can draw. They come with those pages, beside htmx.
import { addPages } from "./app/page-lifecycle.js";
import { guardSwaps } from "./app/swaps.js";
import { openClub, openNewNight } from "./pages/club.js";
import { nameTheTurn, openCorrection } from "./pages/correct.js";
import { openImport } from "./pages/import.js";
import { openLinks } from "./pages/links.js";
import { openNight } from "./pages/night.js";
import { openRefereeTurn } from "./pages/referee-turn.js";
import { openRuleSearch } from "./pages/rule-search.js";
import { openSettings } from "./pages/settings.js";
import { openTv } from "./pages/tv.js";
import { openWatch } from "./pages/watch.js";

addPages({
  any: [guardSwaps, openLinks, nameTheTurn],
  setup: [openSettings, openRuleSearch],
  change_rules: [openSettings, openRuleSearch],
  watch: [openWatch],
  correct: [openCorrection],
  import: [openImport],
  referee_turn: [openRefereeTurn],
  club: [openClub],
  club_start: [openClub],
  new_night: [openNewNight],
  night: [openClub, openNight],
  tv: [openTv, openNight],
});
