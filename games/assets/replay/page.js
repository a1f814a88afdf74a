// The replay page. The server sends every step of the hand, and this shows one at a time.

import { element } from "../../../core/assets/dom.js";
import { animate } from "../board/animations.js";
import { Board } from "../board/board.js";
import { translateNames } from "../bots.js";
import { eventsBetween } from "../events.js";
import { bindPreferences } from "../preferences.js";
import { captionOf } from "./captions.js";
import { ReplayControls } from "./controls.js";
import { drawOpenCards } from "./open_cards.js";

const MOVE_MS = 1100;
const TRICK_MS = 2200;

const { number, kind, ante, rules, resets_stacks, your_seat, seats, steps } = JSON.parse(
  document.getElementById("replay").textContent,
);
translateNames(seats);
const board = new Board(document.getElementById("board"));

/** The steps, reshaped as views of a live table, which the board and the captions expect. */
const tables = steps.map(({ hand, bank, stacks }) => ({
  status: "playing",
  kind,
  chairs: seats.length,
  hand_number: number,
  ante,
  rules,
  resets_stacks,
  bank,
  hand,
  seats: seats.map((seat) => ({ ...seat, stack: stacks[seat.chair], dealt_in: true })),
}));

const endsATrick = ({ hand }) => Boolean(hand.last_trick) && !hand.trick.length;

function show(at, from) {
  const table = tables[at];
  const events = at ? eventsBetween(tables[at - 1], table) : [];
  board.draw(table, { near: your_seat ?? 0, showTaken: endsATrick(table), linksNames: true });
  drawOpenCards(board, steps[at]);
  if (at - 1 === from) animate(board, table, events);

  const { move, headline, sums } = captionOf(table, events, your_seat, steps[at].by_clock);
  const lines = [element("p", "", move)];
  if (headline) lines.push(element("p", "sums", element("strong", "", headline), " ", sums));
  document.getElementById("story").replaceChildren(...lines);
}

bindPreferences(document.querySelectorAll("[data-setting]"), ({ fourColours }) =>
  document.body.classList.toggle("four-colours", fourColours),
);

export const controls = new ReplayControls({
  last: steps.length - 1,
  show,
  durationMs: (at) => (endsATrick(tables[at]) ? TRICK_MS : MOVE_MS),
});
