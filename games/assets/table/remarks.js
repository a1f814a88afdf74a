// Remarks on changes between two views that a player could easily miss.

import { fill, gettext } from "../../../core/assets/i18n.js";
import { cardName } from "../cards/deck.js";
import { formatNumber } from "../text.js";
import { holdsSeat, ownSeat } from "../view.js";
import { pendingRequest } from "./seat_status.js";

/** Returns the remark, or "". `events` are those between the two views. */
export function remarkOn(before, view, events) {
  const request = pendingRequest(view) !== pendingRequest(before) && pendingRequest(view);
  const changes = [cap, lastRotation, resumption, topUp].map((remark) => remark(before, view));
  const remarks = [timeout(before, view, events), ...changes, ...departures(before, view)];
  return [...remarks, request].filter(Boolean).join(" ");
}

function cap(before, { table }) {
  if (!table.hurried || before.table.hurried) return "";
  const text = gettext("The round's time is up: %(seconds)s s a turn, and no time bank.");
  return fill(text, { seconds: table.turn_seconds });
}

function lastRotation(before, { table }) {
  const isNew = table.cut_short && !before.table.cut_short;
  return isNew ? gettext("The organizer has made this the last rotation.") : "";
}

function resumption(before, { table }) {
  const isNew = before.table.paused && !table.paused && table.status !== "closed";
  return isNew ? gettext("The pause is over.") : "";
}

function topUp(before, view) {
  if (!before.you || !holdsSeat(view)) return "";
  const added = view.you.bought_in - before.you.bought_in;
  const sums = { added: formatNumber(added) };
  if (added > 0 && view.table.for_fun)
    return fill(gettext("Added to your stack: %(added)s."), sums);
  if (added > 0) return fill(gettext("Added to your stack from your wallet: %(added)s."), sums);
  if (!before.you.tops_up || view.you.tops_up) return "";
  return Math.max(ownSeat(before).stack, ownSeat(view).stack) < view.table.buy_in
    ? gettext("No top-up: your wallet is empty.")
    : gettext("No top-up: your stack is already full.");
}

function timeout(before, view, events) {
  if (ownSeat(view)?.replaced || !(ownSeat(view)?.timeouts > ownSeat(before)?.timeouts)) return "";
  const move = events.findLast(
    ({ type, chair }) => chair === view.you.chair && (type === "keep" || type === "play"),
  );
  if (!move) return "";
  return move.card
    ? fill(gettext("Time ran out: the clock played the %(card)s."), { card: cardName(move.card) })
    : gettext("Time ran out: trump was kept for you.");
}

function departures(before, { table }) {
  if (table.status === "closed") return [];
  const staying = new Set(table.seats.map((seat) => seat.player_id));
  return before.table.seats
    .filter((seat) => !staying.has(seat.player_id) && seat !== ownSeat(before))
    .map(({ name }) => fill(gettext("%(name)s has left the table."), { name }));
}
