// Takes a member to their table when they are seated, and keeps the count on their bell.

import { tableUrl } from "./addresses.js";
import { leaveFor } from "./leaving.js";
import { LiveSocket } from "./socket.js";
import { recall, remember } from "./storage.js";

function showUnread(unread) {
  const count = document.getElementById("unread");
  if (!count) return;
  count.hidden = !unread;
  count.textContent = unread > 99 ? "99+" : unread;
}

/** `lookAgain` is called when they leave a tournament's seat, and when a notice comes. */
export function followSummons(banner, lookAgain = () => {}) {
  const link = banner.querySelector("a");
  // A seat that they already had when the page opened is only a banner: they came here on purpose.
  const known = link.getAttribute("href");
  let version = 0;
  let unread = 0;
  let wasSummoned = "summons" in banner.dataset;

  new LiveSocket("/ws/me/", {
    version: () => version,
    beat(beat) {
      showUnread(beat.unread_notices);
      if (beat.unread_notices > unread) lookAgain();
      unread = beat.unread_notices ?? 0;
    },
    message(seat) {
      const url = seat.table && tableUrl(seat.table);
      // A seat that they took themselves must not drag their other tabs and devices along.
      const isSummons = seat.kind === "match";
      if (wasSummoned && !isSummons) lookAgain();
      wasSummoned = isSummons;
      version = seat.version;
      banner.hidden = !url || url === location.pathname;
      if (banner.hidden) return;
      link.href = url;
      // Remembered, so that the Back button is not answered by the same summons again.
      const isNew = url !== known && url !== recall("sessionStorage", "called");
      if (isNew && isSummons && "follow" in banner.dataset) {
        remember("sessionStorage", "called", url);
        leaveFor(url);
      }
    },
  });
}
