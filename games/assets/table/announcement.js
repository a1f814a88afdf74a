// The banner with the organizer's latest announcement and any time that was added. It stays until
// the player closes it, and a reload does not bring it back.

import { setText } from "../../../core/assets/dom.js";
import { fill, gettext } from "../../../core/assets/i18n.js";
import { recall, remember } from "../../../core/assets/storage.js";

/** Maps each banner to what it last showed and what the player last closed. */
const states = new WeakMap();

/**
 * @param {HTMLElement} banner
 * @param {import("../view.js").Table} table
 * @returns {string} The banner's text if it has just appeared, or else "".
 */
export function drawAnnouncement(banner, table) {
  const key = `announcement-closed:${location.pathname}`;
  if (!states.has(banner)) states.set(banner, { drawn: "", closed: recall("sessionStorage", key) });
  const state = states.get(banner);
  const { closed } = state;
  const latest = [table.announcement_number, table.added_minutes].join();
  const [closedNumber, closedMinutes = 0] = closed ? closed.split(",").map(Number) : [];
  const minutes = table.added_minutes - closedMinutes;
  const lines = [
    minutes > 0 && fill(gettext("Time added: %(minutes)s min."), { minutes }),
    table.announcement_number !== closedNumber && table.announcement,
  ];
  const text = lines.filter(Boolean).join(" ");
  setText(banner.querySelector("span"), text);
  banner.hidden = !text;
  banner.querySelector("button").onclick = () => {
    state.closed = latest;
    remember("sessionStorage", key, latest);
    banner.hidden = true;
  };
  const isNew = state.drawn !== latest;
  state.drawn = latest;
  return isNew ? text : "";
}
