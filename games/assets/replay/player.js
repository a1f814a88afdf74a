// Shows a finished hand one step at a time, with every card open.

import { byId, element } from "../../../core/assets/dom.js";
import { animate } from "../board/animations.js";
import { Board } from "../board/board.js";
import { translateNames } from "../bots.js";
import { eventsBetween } from "../events.js";
import { bindPreferences } from "../preferences.js";
import { captionOf } from "./captions.js";
import { ReplayControls } from "./controls.js";
import { drawOpenCards } from "./open_cards.js";
import { tableAt } from "./steps.js";

const DEAL_MS = 3000;
const MOVE_MS = 1100;
const TRICK_MS = 2200;

const board = new Board(byId("board"));
let replay = null;
let tables = [];

const endsATrick = ({ hand }) => Boolean(hand.last_trick) && !hand.trick.length;

function show(at, from) {
  const { your_seat, steps } = replay;
  const table = tables[at];
  const events = at ? eventsBetween(tables[at - 1], table) : [];
  board.draw(table, { near: your_seat ?? 0, showTaken: endsATrick(table), linksNames: true });
  drawOpenCards(board, steps[at]);
  if (at - 1 === from) animate(board, table, events);

  const { move, headline, sums } = captionOf(table, events, your_seat, steps[at].by_clock);
  const lines = [element("p", "", move)];
  if (headline) lines.push(element("p", "sums", element("strong", "", headline), " ", sums));
  byId("story").replaceChildren(...lines);
}

function durationMs(at) {
  if (!at) return DEAL_MS;
  return endsATrick(tables[at]) ? TRICK_MS : MOVE_MS;
}

bindPreferences(document.querySelectorAll("[data-setting]"), ({ fourColours }) =>
  document.body.classList.toggle("four-colours", fourColours),
);

export const controls = new ReplayControls({ show, durationMs });

/** Puts a hand on the board, at step `at`. The server sends every step of it. */
export function openReplay(hand, at) {
  replay = hand;
  translateNames(hand.seats);
  tables = hand.steps.map((step) => tableAt(hand, step));
  controls.open(tables.length - 1, at);
}
