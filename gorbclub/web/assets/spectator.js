// What a spectator is offered beside a live table: its open cards, and what is at stake.

import { byId } from "../../../core/assets/dom.js";
import { followStakes } from "../../../tournaments/assets/stakes.js";

/** Returns a function to call with each view: the table's address, and whether they only watch. */
export function offerToSpectator() {
  const showStakes = followStakes(byId("stakes"));
  return (address, table, isWatching) => {
    const hasHands = table.hand_number > 0 && table.status !== "closed";
    byId("spectator").hidden = !(isWatching && hasHands);
    byId("stakes").hidden = table.kind !== "match";
    byId("open-cards").href = `${address}follow/`;
    if (isWatching) showStakes(address, table.hand_number + Boolean(table.hand?.result));
  };
}
