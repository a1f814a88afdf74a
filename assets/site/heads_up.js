// A notice that the server has timed: it shows between two moments, counted from the page's load.
// The organizer can put off what it counts down to, so while it is due the server is asked again.

import { parsePage } from "./dom.js";
import { REFRESH } from "./live_page.js";

const ASK_AGAIN_MS = 15_000;
const SAME_MOMENT_MS = 3000;

/**
 * @param {HTMLElement} notice
 * @param {number} since When the server timed it, by `performance.now()`.
 */
const moments = (notice, since) =>
  [notice.dataset.fromMs, notice.dataset.untilMs].map((ms) => since + Number(ms));

/** @param {HTMLElement} notice */
export function showInItsTime(notice) {
  let [from, until] = moments(notice, 0);
  let askedAt = 0;

  async function askAgain() {
    const response = await fetch(location.href, REFRESH);
    if (!response.ok) return;
    const fresh = parsePage(await response.text()).querySelector(".heads-up");
    const before = until;
    [from, until] = fresh ? moments(fresh, performance.now()) : [0, 0];
    if (fresh && Math.abs(until - before) > SAME_MOMENT_MS)
      notice.replaceChildren(...fresh.childNodes);
  }

  setInterval(() => {
    const now = performance.now();
    notice.hidden = now < from || now > until;
    if (notice.hidden || now - askedAt < ASK_AGAIN_MS) return;
    askedAt = now;
    askAgain().catch(() => {});
  }, 250);
}
