// @ts-check
// Works out what happened between two views. The server sends only whole views, and animations,
// sounds and the commentary need events.

import { tricksTaken } from "./view.js";

/**
 * @typedef {import("./view.js").Table} Table
 * @typedef {import("./view.js").Hand} Hand
 * @typedef {"deal" | "keep" | "change" | "antes" | "play" | "trick" | "result" | "close"} EventType
 * @typedef {{type: EventType, chair?: number | null, card?: string}} TableEvent
 */

/** @param {Hand} hand */
const playsOf = (hand) => [...(hand.last_trick?.plays ?? []), ...hand.trick];

/**
 * The two views may be many versions apart.
 * @param {Table} before
 * @param {Table} table
 * @returns {TableEvent[]} In the order of play. A "result" also has the fields of `hand.result`.
 */
export function eventsBetween(before, table) {
  if (table.status === "closed") return before.status === "closed" ? [] : [{ type: "close" }];
  const { hand } = table;
  if (!hand) return [];
  const was = before.hand_number === table.hand_number ? before.hand : null;
  /** @type {TableEvent[]} */
  const events = was ? [] : [{ type: "deal" }];

  if (hand.changer !== null && hand.changer !== was?.changer) {
    events.push({ type: "change", chair: hand.changer });
  } else if (was?.phase === "trump" && !hand.to_ask.some((chair) => chair === was.turn)) {
    events.push({ type: "keep", chair: was.turn });
  }
  if (hand.phase !== "trump" && (!was || was.phase === "trump")) events.push({ type: "antes" });

  const seen = new Set(was ? playsOf(was).map((play) => play.card) : []);
  /** @type {(plays: Hand["trick"]) => TableEvent[]} */
  const newPlays = (plays) =>
    plays.filter((play) => !seen.has(play.card)).map((play) => ({ type: "play", ...play }));
  const taken = hand.last_trick;
  if (taken && tricksTaken(hand) > (was ? tricksTaken(was) : 0)) {
    events.push(...newPlays(taken.plays), { type: "trick", chair: taken.taker });
  }
  events.push(...newPlays(hand.trick));

  if (hand.result && !was?.result) events.push({ type: "result", ...hand.result });
  return events;
}
