// Hands the page's catalogue of translations to engine/wording.js. The catalogue is a script that
// runs before this one (see scorekeeper/locale/build_hook.py). An English page has none.
/** @import { Catalog } from "../engine/wording.js" */
import { translateWith } from "../engine/wording.js";

const { scorekeeperCatalog } = /** @type {{scorekeeperCatalog?: Catalog}} */ (window);

if (scorekeeperCatalog) {
  translateWith(scorekeeperCatalog);
} else if (document.querySelector("script[data-catalog]")) {
  // The app starts whole or not at all. Without it, the next link or form loads a new page.
  throw new Error("The translations could not be loaded.");
}
