// The server sends whole views. Movement, sound and speech need what happened between two.

import { tricksTaken } from "./view.js";

const playsOf = (hand) => [...(hand.last_trick?.plays ?? []), ...hand.trick];

/** A list of `{type, …}`, in the order of play. Either view may be many versions on. */
export function eventsBetween(before, table) {
  if (table.status === "closed") return before.status === "closed" ? [] : [{ type: "close" }];
  const { hand } = table;
  if (!hand) return [];
  const was = before.hand_number === table.hand_number ? before.hand : null;
  const found = was ? [] : [{ type: "deal" }];

  if (hand.changer !== null && hand.changer !== was?.changer) {
    found.push({ type: "change", chair: hand.changer });
  } else if (was?.phase === "trump" && !hand.to_ask.includes(was.turn)) {
    found.push({ type: "keep", chair: was.turn });
  }
  if (hand.phase !== "trump" && (!was || was.phase === "trump")) found.push({ type: "antes" });

  const seen = new Set(was ? playsOf(was).map((play) => play.card) : []);
  const newPlays = (plays) =>
    plays.filter((play) => !seen.has(play.card)).map((play) => ({ type: "play", ...play }));
  if (tricksTaken(hand) > (was ? tricksTaken(was) : 0)) {
    found.push(...newPlays(hand.last_trick.plays), { type: "trick", chair: hand.last_trick.taker });
  }
  found.push(...newPlays(hand.trick));

  if (hand.result && !was?.result) found.push({ type: "result", ...hand.result });
  return found;
}
