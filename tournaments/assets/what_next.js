// @ts-check
// Draws what comes next, and the standings, at a tournament's closed table.

import { countdownElement, tickCountdowns } from "../../core/assets/countdown.js";
import { element, redraw, setText } from "../../core/assets/dom.js";

/**
 * The message from `tournaments/pages/what_next_feed.py`.
 * @typedef {object} Row
 * @property {number} row
 * @property {number | null} place
 * @property {number} player_id
 * @property {string} name
 * @property {string} score
 *
 * @typedef {{heading: string, players: number, rows: Row[]}} Standings
 *
 * @typedef {object} News
 * @property {string} headline
 * @property {number | null} in_ms
 * @property {string} note
 * @property {Standings | null} standings
 */

/**
 * @param {HTMLElement} panel
 * @param {News} news
 * @param {number} me The id of the viewer's player.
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
