// How a closed table ended.

import { fill, gettext } from "../site/i18n.js";
import { element, redraw, setText } from "./dom.js";
import { ownSeat, profileOf } from "./view.js";
import { figure, signed } from "./words.js";

const netOfStay = (seat) => seat.stack - seat.bought;

export function drawPlaces(panel, view) {
  const { version, table, you } = view;
  panel.hidden = table.status !== "closed";
  if (panel.hidden) return;
  const isCasual = table.kind === "casual";
  setText(panel.querySelector(".note"), noteOn(view));
  const seats = [...table.seats].sort((one, other) =>
    isCasual ? netOfStay(other) - netOfStay(one) : one.place - other.place,
  );
  redraw(panel.querySelector("tbody"), version, () =>
    seats.map((seat) => {
      const cells = (isCasual ? resultCells : placeCells)(seat, nameCell(table, seat));
      return element("tr", seat.chair === you?.chair ? "mine" : "", ...cells);
    }),
  );
  if (isCasual) drawRematch(panel, view);
}

function noteOn(view) {
  const { hand, kind } = view.table;
  if (hand && !hand.result) return gettext("The table was closed before the hand ended.");
  if (kind === "practice" && ownSeat(view)?.place === 1) return gettext("First place is yours!");
  if (kind !== "casual") return "";
  const returned = gettext("Every stack is back in its wallet.");
  if (!hand?.result.carried) return returned;
  const shared = gettext("The last bank, %(sum)s, was shared out.");
  return `${fill(shared, { sum: figure(hand.result.carried) })} ${returned}`;
}

function drawRematch(panel, { table, you }) {
  const [button, link] = panel.querySelectorAll(".rematch");
  const news = table.rematch ? gettext("A rematch is open.") : "";
  setText(panel.querySelector("[role=status]"), news);
  button.hidden = !you;
  setText(button, table.rematch ? gettext("Join the rematch") : gettext("Rematch"));
  link.hidden = Boolean(you) || !table.rematch;
  if (table.rematch) link.href = table.rematch;
}

const chipsCell = (sum) => element("td", "number", element("span", "chips", figure(sum)));

function placeCells(seat, name) {
  const [place, tricks] = [seat.place ?? "", seat.tricks].map((n) => element("td", "number", n));
  return [place, name, chipsCell(seat.stack), tricks];
}

function resultCells(seat, name) {
  const net = netOfStay(seat);
  const tone = net && (net > 0 ? "gain" : "loss");
  const result = element("td", `number ${tone || ""}`, element("strong", "", signed(net)));
  return [name, element("td", "number", figure(seat.bought)), chipsCell(seat.stack), result];
}

function nameCell(table, seat) {
  const name = element("a", "", seat.name);
  const profile = profileOf(table, seat);
  if (profile) name.href = profile;
  const cell = element("td", "wraps", name);
  if (seat.absent) cell.append(" ", element("span", "badge", gettext("absent")));
  return cell;
}
