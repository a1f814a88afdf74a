// Draws the results of a closed table, and its rematch button.

import { element, redraw, setText } from "../../../core/assets/dom.js";
import { fill, gettext } from "../../../core/assets/i18n.js";
import { tableUrl } from "../../../core/assets/urls.js";
import { botLabel, botLevel, labelledName } from "../bots.js";
import { formatNumber, formatSigned } from "../text.js";
import { ownSeat, profileOf } from "../view.js";

const wasCalledOff = (table) => table.void || (table.kind !== "casual" && !table.hand?.result);

/** Whether the player left a practice game, so that it closed early or the clock finished it. */
const wasLeft = ({ kind, seats, hand, hand_number, hands_planned }) =>
  kind === "practice" &&
  (!hand?.result || hand_number < hands_planned || seats.some((seat) => seat.absent));

export function drawResults(panel, view, chips) {
  const { version, table } = view;
  panel.hidden = table.status !== "closed";
  if (panel.hidden) return;
  const me = ownSeat(view)?.player_id ?? Number(panel.dataset.player);
  const rows = table.results ?? [...table.seats].sort((one, other) => one.place - other.place);
  setText(panel.querySelector(".note"), noteOn(view));
  const hasPlaces = !(wasCalledOff(table) || wasLeft(table));
  panel.querySelector(".sheet").hidden = !hasPlaces;
  // The places here are as played, so after a ruling the first of them may not be the winner's.
  const isRuledOn = panel.querySelector(".ruled-on[href]");
  drawWinners(panel, table, hasPlaces && !isRuledOn ? winnersAmong(rows, table) : [], me);
  redraw(panel.querySelector("tbody"), version, () =>
    rows.map((row) => {
      const cells = (table.results ? resultCells : placeCells)(row, nameCell(table, row));
      const isMine = row.player_id === me || row.backer_id === me;
      return element("tr", isMine ? "mine" : "", ...cells);
    }),
  );
  if (!table.results) return;
  setText(panel.querySelector(".total"), chips.total);
  const hasPlayed = rows.some((row) => row.player_id === me);
  drawRematch(panel, table, hasPlayed);
}

/** Makes the round picture beside a name. */
export const face = (src) => Object.assign(element("img", "avatar"), { src, alt: "" });

/** At a casual table, these are whoever gained the most chips, if anybody gained any. */
function winnersAmong(rows, table) {
  if (!table.results) return rows.filter((seat) => seat.place === 1 && !seat.absent);
  const most = Math.max(1, ...rows.map(gainOf));
  return rows.filter((row) => gainOf(row) === most);
}

const gainOf = (row) => row.stack - row.bought_in;

function drawWinners(panel, table, winners, me) {
  const names = winners.map(labelledName).join(", ");
  // In duplicate, the chips at one table decide nothing.
  const isMine = winners.length === 1 && winners[0].player_id === me && !table.resets_stacks;
  let headline = isMine ? gettext("You win!") : gettext("%(names)s wins");
  if (winners.length > 1) headline = gettext("Level in first place: %(names)s");
  if (table.resets_stacks) headline = gettext("Most chips here: %(names)s");
  panel.classList.toggle("won", isMine);
  panel.querySelector(".victors").hidden = !winners.length;
  setText(panel.querySelector(".victors p"), fill(headline, { names }));
  const avatars = winners.map((each) => each.avatar);
  redraw(panel.querySelector(".victors .portraits"), String(avatars), () => avatars.map(face));
}

function noteOn(view) {
  const { hand, kind } = view.table;
  if (view.table.void) return gettext("The organizer drew this round again, so it does not count.");
  if (wasLeft(view.table)) return gettext("This game was interrupted, so there are no places.");
  if (wasCalledOff(view.table)) return gettext("This game was called off, so there are no places.");
  if (view.table.resets_stacks) {
    return gettext(
      "Points come from comparing each deal with the other tables, not from these places.",
    );
  }
  if (kind !== "casual") {
    const unwon = gettext("Nobody won the last bank, %(sum)s. It does not count for places.");
    return hand.result.carried ? fill(unwon, { sum: formatNumber(hand.result.carried) }) : "";
  }
  const returned = view.table.for_fun
    ? gettext("No club chips were at stake.")
    : gettext("Every stack is back in its wallet.");
  if (!hand?.result?.carried) return returned;
  const shared = gettext("The last bank, %(sum)s, was shared out.");
  return `${fill(shared, { sum: formatNumber(hand.result.carried) })} ${returned}`;
}

function drawRematch(panel, table, hasPlayed) {
  const [button, link] = panel.querySelectorAll(".rematch");
  const isOpen = table.rematch_open;
  const news = isOpen ? gettext("A rematch is open.") : "";
  setText(panel.querySelector(".rematch-news"), news);
  button.hidden = !hasPlayed;
  setText(button, isOpen ? gettext("Join the rematch") : gettext("Rematch"));
  link.hidden = hasPlayed || !isOpen;
  if (isOpen) link.href = tableUrl(table.rematch);
}

const chipsCell = (sum) => element("td", "number", element("span", "chips", formatNumber(sum)));

function placeCells(seat, name) {
  const medal = element("span", "medal", seat.place ?? "");
  if (seat.place === 1) medal.dataset.place = 1;
  const [place, tricks] = [medal, seat.tricks].map((n) => element("td", "number", n));
  const chips =
    seat.net === null ? chipsCell(seat.stack) : element("td", "number", formatSigned(seat.net));
  return [place, name, chips, tricks];
}

function resultCells(seat, name) {
  const net = gainOf(seat);
  const tone = net && (net > 0 ? "gain" : "loss");
  const result = element("td", `number ${tone || ""}`, element("strong", "", formatSigned(net)));
  return [
    name,
    element("td", "number", formatNumber(seat.bought_in)),
    chipsCell(seat.stack),
    result,
  ];
}

function nameCell(table, seat) {
  const name = element("a", "person", face(seat.avatar), seat.name);
  const profile = profileOf(table, seat);
  if (profile) name.href = profile;
  const cell = element("td", "wraps", name);
  const badge = seat.substitute
    ? gettext("substitute, unranked")
    : seat.absent && gettext("absent");
  // A house bot's name already says that it is a bot.
  if (seat.level) cell.append(" ", element("span", "badge level", botLevel(seat)));
  for (const each of [!seat.level && botLabel(seat), badge]) {
    if (each) cell.append(" ", element("span", "badge", each));
  }
  return cell;
}
