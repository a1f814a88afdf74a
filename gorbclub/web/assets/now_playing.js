// The "now playing" page: shows one table, and moves on when the club features another.

import { byId, setText } from "../../../core/assets/dom.js";
import { gettext } from "../../../core/assets/i18n.js";
import { LiveSocket, statusText } from "../../../core/assets/socket.js";
import { tableUrl } from "../../../core/assets/urls.js";
import { animate, animateTrickTaken } from "../../../games/assets/board/animations.js";
import { Board } from "../../../games/assets/board/board.js";
import { Commentary } from "../../../games/assets/board/commentary.js";
import { TurnClock } from "../../../games/assets/board/turn_clock.js";
import { translateNames } from "../../../games/assets/bots.js";
import { eventsBetween } from "../../../games/assets/events.js";
import { applyDeckPreference } from "../../../games/assets/preferences.js";
import { narrate } from "../../../games/assets/text.js";
import { drawHeading, drawNextEvent, drawProgress, drawStory } from "./now_playing_text.js";
import { offerToSpectator } from "./spectator.js";

const READING_MS = 6000;
/** The page moves on this long before the next deal, so that the deal does not flash up. */
const HEAD_START_MS = 400;

applyDeckPreference();

const drawSpectator = offerToSpectator();
const clock = new TurnClock(() => {});
const commentary = new Commentary(null, byId("commentary"));

let board = null;
let about = null;
let view = null;
let version = 0;
let watching = 0;
let trickPause = 0;
/** A result stays up until this moment, even if another table is waiting. */
let readUntil = 0;
let moveOnTimer = 0;

const socket = new LiveSocket(byId("main").dataset.socket, {
  version: () => version,
  message(message) {
    if (message.type === "about") about = message;
    else if (message.type === "view") show(message);
    else if (message.type === "interval") showInterval(message);
  },
  beat(beat) {
    watching = beat.watching;
    if (view) drawProgress(byId("progress"), view.table, watching);
    clearTimeout(moveOnTimer);
    if (beat.featured === (view?.featured ?? null)) return;
    const moveOn = () => socket.send({ type: "next", id: "next" });
    moveOnTimer = setTimeout(moveOn, readUntil - performance.now());
  },
  status(isUp) {
    byId("featured").toggleAttribute("data-offline", !isUp);
    setText(byId("line"), statusText(isUp));
  },
});

function showInterval(interval) {
  leaveTable();
  version = interval.version;
  drawNextEvent(byId("next-event"), interval.tournament);
  const isPlaying = Boolean(interval.tournament?.running) && interval.tournament.in_ms === null;
  for (const words of document.querySelectorAll(".when-quiet")) words.hidden = isPlaying;
  for (const words of document.querySelectorAll(".when-playing")) words.hidden = !isPlaying;
  byId("featured").hidden = true;
  byId("interval").hidden = false;
}

function leaveTable() {
  clearTimeout(trickPause);
  view = null;
  trickPause = readUntil = watching = 0;
}

function enterTable() {
  leaveTable();
  board = new Board(byId("board"));
  drawHeading(byId("billing"), about);
  byId("to-table").href = tableUrl(about.featured);
  byId("interval").hidden = true;
  byId("featured").hidden = false;
  commentary.announce(byId("billing").textContent);
}

function show(next) {
  translateNames(next.table.seats);
  // A view can arrive before the `about` message that describes its table.
  if (next.featured !== about?.featured) return;
  if (next.featured !== view?.featured) enterTable();
  else if (next.version < version) return;
  const { table } = next;
  const events = view ? eventsBetween(view.table, table) : [];
  const has = (type) => events.some((event) => event.type === type);
  view = next;
  version = next.version;

  if (has("trick") || has("deal")) {
    clearTimeout(trickPause);
    trickPause = has("trick") && !table.hand.result && setTimeout(clearTrick, table.trick_pause_ms);
  }
  if (has("result") || has("close")) {
    const pause = table.next_in_ms ?? Number.POSITIVE_INFINITY;
    readUntil = performance.now() + Math.min(READING_MS, pause - HEAD_START_MS);
  }
  draw();
  clock.set(table, board);
  animate(board, table, events);
  for (const event of events) commentary.announce(narrate(event, view));
}

function clearTrick() {
  trickPause = 0;
  if (view.table.hand?.last_trick) animateTrickTaken(board, view.table.hand.last_trick.taker);
  draw();
}

function draw() {
  const showTaken = Boolean(trickPause);
  board.draw(view.table, { showTaken, linksNames: true });
  drawProgress(byId("progress"), view.table, watching);
  drawStory(byId("story"), view, showTaken);
  drawSpectator(tableUrl(view.featured), view.table, !view.seated);
  const link = byId("to-table");
  link.classList.toggle("primary", view.seated);
  setText(link, view.seated ? gettext("To your cards") : gettext("To this table"));
  byId("featured").dataset.version = version;
}
