// How a closed table ended.

import { gettext } from "../site/i18n.js";
import { element, redraw, setText } from "./dom.js";
import { figure } from "./words.js";

export function drawPlaces(panel, { version, table, you }) {
  panel.hidden = table.status !== "closed";
  if (panel.hidden) return;
  const wasCutShort = table.hand && !table.hand.result;
  const note = wasCutShort ? gettext("The table was closed before the hand ended.") : "";
  setText(panel.querySelector(".note"), note);
  const seats = [...table.seats].sort((one, other) => one.place - other.place);
  redraw(panel.querySelector("tbody"), version, () => seats.map((seat) => row(seat, you)));
}

function row(seat, you) {
  const name = element("td", "wraps", seat.name);
  if (seat.absent) name.append(" ", element("span", "badge", gettext("absent")));
  return element(
    "tr",
    seat.chair === you?.chair ? "mine" : "",
    element("td", "number", seat.place ?? ""),
    name,
    element("td", "number", element("span", "chips", figure(seat.stack))),
    element("td", "number", seat.tricks),
  );
}
