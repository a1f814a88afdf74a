// Questions about a view of a table, as `games/table_view.py` writes it.

import { suitOf } from "./deck.js";

export const TRICKS_TO_WIN = 3;
const MOST_EXTRA_HANDS = 3;

export const isCall = (action) => action === "keep" || action === "change";
export const half = (chips) => Math.floor(chips / 2);

/** Undefined for an empty chair, which a hand may still mention after its player has left. */
export const seatAt = (table, chair) => table.seats.find((seat) => seat.chair === chair);
export const playerAt = (table, chair) => table.hand?.players.find((each) => each.chair === chair);

/** The hand, unless it is over or the table has closed on it. */
export const handInPlay = (table) =>
  table.status === "playing" && !table.hand.result ? table.hand : null;

export const tricksTaken = (hand) => hand.players.reduce((sum, each) => sum + each.tricks, 0);

/** Whether a seat has been asked about trump and let it stand. Nobody is asked who cannot pay. */
export function hasKept(table, seat) {
  return (
    table.hand?.phase === "trump" &&
    Boolean(playerAt(table, seat.chair)) &&
    !table.hand.to_ask.includes(seat.chair) &&
    seat.stack - table.ante >= half(table.hand.stakes)
  );
}

/** What a finished hand won or cost a chair, its ante included. */
export function netOf({ hand, ante }, chair) {
  const { winner, payout, penalty } = hand.result;
  return (chair === winner ? payout : 0) - (chair === hand.changer ? penalty : 0) - ante;
}

/** What the pause leads to: "hand", "extra" or "close". */
export function whatIsNext(table) {
  if (table.hands_planned === null) return "hand";
  if (table.seats.filter((seat) => seat.stack >= table.ante).length < 2) return "close";
  if (table.hand_number < table.hands_planned) return "hand";
  return table.bank && table.extra_hands < MOST_EXTRA_HANDS ? "extra" : "close";
}

/**
 * The suit that a player must put on the present trick, if any. The server alone says what is
 * legal: this explains its answer, and foresees it for a card chosen in advance.
 */
export function suitOwed({ trick, trump }, { chair, cards }) {
  if (!trick.length || trick.some((play) => play.chair === chair)) return undefined;
  return [suitOf(trick[0].card), trump].find((suit) => cards.some((card) => suitOf(card) === suit));
}
