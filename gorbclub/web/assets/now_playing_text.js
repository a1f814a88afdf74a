// The text around the featured table: its tournament, the state of play, and what comes next.

import { countdownElement } from "../../../core/assets/countdown.js";
import { element, redraw, setText } from "../../../core/assets/dom.js";
import { fill, gettext } from "../../../core/assets/i18n.js";
import { tournamentUrl } from "../../../core/assets/urls.js";
import { labelledName } from "../../../games/assets/bots.js";
import * as words from "../../../games/assets/text.js";
import { isPaused } from "../../../games/assets/view.js";

function linkTo({ id, name }) {
  const link = element("a", "", name);
  link.href = tournamentUrl(id);
  return link;
}

export function drawHeading(target, { match, titles, tournament }) {
  if (!match) return target.replaceChildren(gettext("A casual table"));
  const where = titles[document.documentElement.lang];
  target.replaceChildren(linkTo(tournament), " ", element("span", "", where));
}

export function drawProgress(target, table, watching) {
  const parts = [words.handTitle(table)];
  if (watching) parts.push(fill(gettext("Watching: %(count)s"), { count: watching }));
  setText(target, parts.join(" · "));
}

export function drawStory(target, { table, seated }, showsTaken) {
  const lines = story(table, showsTaken);
  if (seated && lines.length === 1 && table.status !== "closed") {
    lines.push(gettext("You have a seat here. Your cards are on the table's own page."));
  }
  redraw(target, lines.join(), () => lines.map((line) => element("p", "", line)));
}

/** Returns a headline, and then any details. */
function story(table, showsTaken) {
  const { hand } = table;
  if (table.status === "closed") return [words.handTitle(table), places(table)];
  if (!hand) return [gettext("Waiting for players")];
  if (isPaused(table)) return [gettext("Paused")];
  if (hand.result) return [words.resultHeadline(table), words.resultSums(table).join(" ")];
  if (showsTaken && !hand.trick.length) return [words.trickTaken(table)];
  return [words.whoseTurn(table)];
}

function places({ seats }) {
  return seats
    .filter((seat) => seat.place && seat.place <= 3)
    .sort((one, other) => one.place - other.place)
    .map((seat) => `${seat.place}.\u00a0${labelledName(seat)}`)
    .join(", ");
}

export function drawNextEvent(target, tournament) {
  if (!tournament) return target.replaceChildren();
  target.replaceChildren(linkTo(tournament));
  if (tournament.in_ms === null) return;
  const label = tournament.running ? gettext("Next round in") : gettext("Starts in");
  target.append(element("span", "", label, " ", countdownElement(tournament.in_ms)));
}
