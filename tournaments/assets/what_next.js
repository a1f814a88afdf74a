// @ts-check
// Draws what comes next, the standings and in the end the podium at a tournament's closed table.

import { countdownElement, tickCountdowns } from "../../core/assets/countdown.js";
import { element, parsePage, redraw, setText } from "../../core/assets/dom.js";
import { face } from "../../games/assets/table/results.js";

/**
 * The message from `tournaments/pages/what_next_feed.py`.
 * @typedef {object} Row
 * @property {number} row
 * @property {number | null} place
 * @property {number} player_id
 * @property {string} name
 * @property {string} avatar
 * @property {string} score
 *
 * @typedef {{heading: string, players: number, rows: Row[]}} Standings
 *
 * @typedef {object} News
 * @property {string} headline
 * @property {number | null} in_ms
 * @property {string} note
 * @property {Standings | null} standings
 * @property {string} podium Its markup, once the tournament has finished.
 */

/**
 * @param {HTMLElement} panel
 * @param {News} news
 * @param {number} me The id of the viewer's player.
 */
export function drawWhatNext(panel, { headline, in_ms, note, standings, podium }, me) {
  const part = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (panel.querySelector(selector));
  part("#what-next").hidden = false;
  setText(part(".headline"), headline);
  setText(part(".advice"), note);
  part(".until").replaceChildren(...(in_ms === null ? [] : [countdownElement(in_ms)]));
  tickCountdowns();
  panel.classList.toggle("ended", Boolean(podium));
  part(".share-result").dataset.shares = /** @type {HTMLAnchorElement} */ (
    part("[data-link=back]")
  ).href;
  redraw(part(".ending"), podium, () => parsePage(podium).body.children);

  part("#event-standings").hidden = !standings;
  if (!standings) return;
  const { heading, rows } = standings;
  setText(part(".score-heading"), heading);
  redraw(part("#event-standings tbody"), JSON.stringify(rows), () =>
    rows.map(({ row, place, player_id, name, avatar, score }, at) => {
      const looks = [player_id === me && "mine", at && row > rows[at - 1].row + 1 && "after-gap"];
      return element(
        "tr",
        looks.filter(Boolean).join(" "),
        element("td", "number", String(place ?? "–")),
        element("td", "wraps", element("span", "person", face(avatar), name)),
        element("td", "number", score),
      );
    }),
  );
}
