// @ts-check
// A warning that is shown between two moments, which the server gives relative to its message. An
// organizer can postpone what it warns of, so the server is asked again while it is shown.

import { countdownElement, tickCountdowns } from "../../../core/assets/countdown.js";
import { element } from "../../../core/assets/dom.js";

const ASK_AGAIN_MS = 15_000;
const SAME_MOMENT_MS = 3000;

/** @typedef {{text: string, counts_down: boolean, from_ms: number, until_ms: number}} Warning */

/**
 * @param {HTMLElement} notice
 * @param {() => void} askAgain
 * @param {AbortSignal} signal
 * @returns {(warning: Warning | null) => void} Takes each warning that the server sends.
 */
export function timedWarning(notice, askAgain, signal) {
  let [from, until, askedAt] = [0, 0, 0];

  function tick() {
    const now = performance.now();
    notice.hidden = now < from || now >= until;
    if (notice.hidden || now - askedAt < ASK_AGAIN_MS) return;
    askedAt = now;
    askAgain();
  }

  const timer = setInterval(tick, 250);
  signal.addEventListener("abort", () => clearInterval(timer));

  return (warning) => {
    const before = until;
    askedAt = performance.now();
    [from, until] = warning ? [askedAt + warning.from_ms, askedAt + warning.until_ms] : [0, 0];
    // The text is redrawn only if the deadline has moved, or a screen reader would repeat it.
    if (warning && Math.abs(until - before) > SAME_MOMENT_MS) {
      const count = element("span", "", countdownElement(warning.until_ms));
      count.setAttribute("aria-live", "off");
      notice.replaceChildren(warning.text, ...(warning.counts_down ? [" ", count] : []));
      tickCountdowns();
    }
    tick();
  };
}
