// Follows a table one hand behind: plays its latest finished hand, and then waits for a later one.

import { byId, setText } from "../../../core/assets/dom.js";
import { fill, gettext } from "../../../core/assets/i18n.js";
import { REFRESH } from "../../../core/assets/live_page.js";
import { controls, openReplay } from "../../../games/assets/replay/player.js";
import { followStakes } from "../../../tournaments/assets/stakes.js";

const READING_MS = 4000;
const POLL_MS = 3000;

const root = byId("main");
const showStakes = followStakes(byId("stakes"));
let shown = 0;
let timer = 0;

/** `state` is "playing", "waiting", "offline" or "over". The page has words for the last three. */
function setState(state) {
  root.dataset.state = state;
  setText(byId("news"), byId("news").dataset[state] ?? "");
}

function take({ replay, is_over }) {
  if (!replay) {
    setState(is_over ? "over" : "waiting");
    if (!is_over) askAfter(POLL_MS);
    return;
  }
  shown = replay.number;
  setText(byId("hand-title"), fill(gettext("Hand %(number)s"), replay));
  byId("controls").hidden = false;
  openReplay(replay);
  controls.play();
}

function askAfter(ms) {
  clearTimeout(timer);
  timer = setTimeout(ask, ms);
}

async function ask() {
  if (document.hidden) return askAfter(POLL_MS);
  const asking = timer;
  const answer = await fetch(`${root.dataset.address}?after=${shown}`, REFRESH)
    .then((response) => response.json())
    .catch(() => null);
  if (asking !== timer) return;
  if (answer) return take(answer);
  setState("offline");
  askAfter(POLL_MS);
}

// Somebody who steps back to study the hand is left in peace until they reach its end again.
controls.follow(() => {
  clearTimeout(timer);
  timer = 0;
  setState("playing");
  if (!controls.isAtEnd) return;
  showStakes(root.dataset.table, shown);
  askAfter(READING_MS);
});

showStakes(root.dataset.table, "at first");
take(JSON.parse(byId("latest").textContent));
