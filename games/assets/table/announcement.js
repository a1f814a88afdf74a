// The organizer's latest announcement, and time that was added. They stay until they are closed,
// and a reload does not bring them back.

import { setText } from "../../../core/assets/dom.js";
import { fill, gettext } from "../../../core/assets/i18n.js";
import { recall, remember } from "../../../core/assets/storage.js";

/** By banner: what it last showed, and what was closed. */
const states = new WeakMap();

/**
 * @param {HTMLElement} banner
 * @param {{announcement: string, announcement_number: number, added_minutes: number}} table
 * @returns {string} The banner's words if they have just appeared, or else nothing.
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
