// @ts-check
// At a tournament's closed table: what follows, and how the tournament stands.

import { countdownElement, tickCountdowns } from "../../core/assets/countdown.js";
import { element, redraw, setText } from "../../core/assets/dom.js";

/**
 * As `tournaments/pages/what_next_feed.py` writes it.
 * @typedef {{row: number, place: number | null, player_id: number, name: string, score: string}} Row
 * @typedef {{heading: string, players: number, rows: Row[]}} Standings
 * @typedef {{headline: string, in_ms: number | null, note: string, standings: Standings | null}} News
 */

/**
 * @param {HTMLElement} panel
 * @param {News} news
 * @param {number} me The viewer's player.
 */
export function drawWhatNext(panel, { headline, in_ms, note, standings }, me) {
  const part = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (panel.querySelector(selector));
  part("#what-next").hidden = false;
  setText(part(".headline"), headline);
  setText(part(".advice"), note);
  part(".until").replaceChildren(...(in_ms === null ? [] : [countdownElement(in_ms)]));
  tickCountdowns();

  part("#event-standings").hidden = !standings;
  if (!standings) return;
  const { heading, rows } = standings;
  setText(part(".score-heading"), heading);
  redraw(part("#event-standings tbody"), JSON.stringify(rows), () =>
    rows.map(({ row, place, player_id, name, score }, at) => {
      const looks = [player_id === me && "mine", at && row > rows[at - 1].row + 1 && "after-gap"];
      return element(
        "tr",
        looks.filter(Boolean).join(" "),
        element("td", "number", String(place ?? "–")),
        element("td", "wraps", name),
        element("td", "number", score),
      );
    }),
  );
}
