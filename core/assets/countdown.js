// Countdowns. Each starts from the time left that the server gave, so a wrong clock on the device
// does not matter.

import { element } from "./dom.js";
import { fill, gettext } from "./i18n.js";

const ends = new WeakMap();

export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function formatDuration(seconds) {
  const minutes = Math.floor(seconds / 60) % 60;
  const hours = Math.floor(seconds / 3600) % 24;
  const days = Math.floor(seconds / 86_400);
  if (days) return fill(gettext("%(days)s d %(hours)s h"), { days, hours });
  if (hours) return fill(gettext("%(hours)s h %(minutes)s min"), { hours, minutes });
  return minutesAndSeconds(seconds);
}

/** Makes a countdown, which is empty until the next `tickCountdowns`. */
export function countdownElement(ms) {
  const made = element("span", "countdown");
  made.dataset.ms = ms;
  return made;
}

export function tickCountdowns() {
  for (const each of document.querySelectorAll(".countdown[data-ms]")) {
    const { ms } = each.dataset; // read each time, as a refresh may have changed it
    if (ends.get(each)?.ms !== ms) ends.set(each, { ms, at: performance.now() + Number(ms) });
    const left = Math.max(0, ends.get(each).at - performance.now());
    each.textContent = formatDuration(Math.ceil(left / 1000));
  }
}
