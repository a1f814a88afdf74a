// Questions about a view of a table, as `games/engine/table_view.py` writes it.

import { playerUrl } from "../../core/assets/urls.js";
import { suitOf } from "./cards/deck.js";

export const TRICKS_TO_WIN = 3;

export const isCall = (action) => action === "keep" || action === "change";
export const half = (chips) => Math.floor(chips / 2);

/** Undefined for an empty chair, which a hand may still mention after its player has left. */
export const seatAt = (table, chair) => table.seats.find((seat) => seat.chair === chair);
export const ownSeat = ({ table, you }) => seatAt(table, you?.chair);
/** `you` outlasts the table, for the sake of its results. */
export const holdsSeat = ({ table, you }) => Boolean(you) && table.status !== "closed";
/** By the organizer, or for a lost network. */
export const isPaused = (table) => table.paused || table.deserted_for_ms !== null;
export const hasFreeChair = (table) => table.seats.length < table.chairs;

/** Somebody may take a chair while the hand of the player who left it is still on the table. */
export const isNewcomer = (seat) => seat?.dealt_in === false;

export const playerAt = (table, chair) =>
  isNewcomer(seatAt(table, chair))
    ? undefined
    : table.hand?.players.find((each) => each.chair === chair);

/** Undefined for the house's bots, and at a practice table, whose player may be a guest. */
export const profileOf = (table, seat) =>
  seat.level || table.kind === "practice" ? undefined : playerUrl(seat.player_id);

export const isShortOfPlayers = (table) =>
  table.kind === "casual" && table.status === "waiting" && table.next_in_ms === null;

/** The hand, unless it is over or the table has closed on it. */
export const handInPlay = (table) =>
  table.status === "playing" && !table.hand.result ? table.hand : null;

/** Whether the viewer is one of those playing the hand. */
export const isInPlay = ({ table, you }) =>
  Boolean(handInPlay(table) && playerAt(table, you?.chair));

export const tricksTaken = (hand) => hand.players.reduce((sum, each) => sum + each.tricks, 0);

/** Whether a seat has let trump stand, while others are still being asked. */
export const hasKept = ({ hand }, seat) =>
  hand?.phase === "trump" && hand.kept.includes(seat.chair);

/** What a finished hand won or cost a chair, its ante included. */
export function netOf({ hand, ante }, chair) {
  const { winner, payout, penalty } = hand.result;
  return (chair === winner ? payout : 0) - (chair === hand.changer ? penalty : 0) - ante;
}

/**
 * The suit that a player must put on the present trick, if any. The server alone says what is
 * legal: this explains its answer, and foresees it for a card chosen in advance.
 */
export function requiredSuit({ trick, trump }, { chair, cards }) {
  if (!trick.length || trick.some((play) => play.chair === chair)) return undefined;
  return [suitOf(trick[0].card), trump].find((suit) => cards.some((card) => suitOf(card) === suit));
}
