// Counts down from the time left that the server gave. The device's date plays no part.

import { fill, gettext } from "./i18n.js";

const ends = new WeakMap();

export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function spelled(seconds) {
  const minutes = Math.floor(seconds / 60) % 60;
  const hours = Math.floor(seconds / 3600) % 24;
  const days = Math.floor(seconds / 86_400);
  if (days) return fill(gettext("%(days)s d %(hours)s h"), { days, hours });
  if (hours) return fill(gettext("%(hours)s h %(minutes)s min"), { hours, minutes });
  return minutesAndSeconds(seconds);
}

export function tickCountdowns() {
  for (const element of document.querySelectorAll(".countdown[data-ms]")) {
    if (!ends.has(element)) ends.set(element, performance.now() + Number(element.dataset.ms));
    const left = Math.max(0, ends.get(element) - performance.now());
    element.textContent = spelled(Math.ceil(left / 1000));
  }
}
