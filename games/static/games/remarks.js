// What a player could miss between two views, and so is told in words.

import { fill, gettext } from "../site/i18n.js";
import { cardName } from "./deck.js";
import { wishOf } from "./standing.js";
import { ownSeat } from "./view.js";

/** `news` is the `happenings` between the views. Empty if there is nothing to tell. */
export function remarkOn(before, view, news) {
  const wish = wishOf(view) !== wishOf(before) && wishOf(view);
  const orders = [cap, lastRotation, resumption].map((remark) => remark(before, view));
  const remarks = [timeout(before, view, news), ...orders, ...departures(before, view)];
  return [...remarks, wish].filter(Boolean).join(" ");
}

function cap(before, { table }) {
  if (!table.hurried || before.table.hurried) return "";
  const text = gettext("The time cap is reached: %(seconds)s s a turn, and no time bank.");
  return fill(text, { seconds: table.turn_seconds });
}

function lastRotation(before, { table }) {
  const isNews = table.cut_short && !before.table.cut_short;
  return isNews ? gettext("The organizer has made this the last rotation.") : "";
}

function resumption(before, { table }) {
  const isNews = before.table.paused && !table.paused && table.status !== "closed";
  return isNews ? gettext("The pause is over.") : "";
}

function timeout(before, view, news) {
  if (ownSeat(view)?.replaced || !(ownSeat(view)?.timeouts > ownSeat(before)?.timeouts)) return "";
  const move = news.findLast(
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
