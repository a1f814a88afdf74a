// The replay page. The URL's fragment names the step, so that a link can lead to any move.

import { byId } from "../../../core/assets/dom.js";
import { controls, openReplay } from "./player.js";

// Safari throws if a page calls `replaceState` as often as a dragged slider would.
const ADDRESS_DELAY_MS = 300;

const stepInAddress = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null);
let timer = 0;

openReplay(JSON.parse(byId("replay").textContent), stepInAddress() ?? 0);
addEventListener("hashchange", () => controls.goTo(stepInAddress() ?? controls.at));
controls.follow(() => {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `#${controls.at}`), ADDRESS_DELAY_MS);
});

export { controls };
