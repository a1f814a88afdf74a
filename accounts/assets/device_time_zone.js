// Puts the device's time zone in a cookie, so that the server renders times in that zone.

import { parsePage } from "../../core/assets/dom.js";
import { REFRESH } from "../../core/assets/live_page.js";

const YEAR_SECONDS = 365 * 24 * 3600;

/** Replaces the times on a page that was rendered before the server knew the zone. */
async function refetchTimes(times) {
  const response = await fetch(location.href, REFRESH);
  const page = parsePage(await response.text());
  const fresh = [...page.querySelectorAll("time[data-zone]")];
  for (const time of times) {
    const same = fresh.find(
      (other) => other.dateTime === time.dateTime && other.dataset.form === time.dataset.form,
    );
    if (same) time.replaceWith(same.cloneNode(true));
  }
}

export function shareTimeZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const cookie = `zone=${zone}`;
  const isStored = () => document.cookie.split("; ").includes(cookie);
  if (!zone || isStored()) return;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${cookie}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  const times = [...document.querySelectorAll("time[data-zone]")];
  // If the fetch fails, the page keeps the club's time, which is labelled as such.
  if (isStored() && times.some((time) => time.dataset.zone !== zone))
    refetchTimes(times).catch(() => {});
}
