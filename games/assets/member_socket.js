// Takes a member to their table when they are seated, and keeps the count on their bell.

import { refreshReminders } from "../../accounts/assets/reminders.js";
import { navigateTo, onAddressChange } from "../../core/assets/navigation.js";
import { LiveSocket } from "../../core/assets/socket.js";
import { recall, remember } from "../../core/assets/storage.js";
import { tableUrl } from "../../core/assets/urls.js";

function showUnread(unread) {
  const count = document.getElementById("unread");
  if (!count) return;
  count.hidden = !unread;
  count.textContent = unread > 99 ? "99+" : unread;
}

export function openMemberSocket(banner) {
  const link = banner.querySelector("a");
  let url = link.getAttribute("href");
  // A seat that they already had when the page opened is only a banner: they came here on purpose.
  // Not so at their last table, which a phone loads again if it dropped the page while it slept.
  const known = recall("sessionStorage", "called") === location.pathname ? null : url;
  let version = 0;
  let unread = 0;
  let wasMatch = "match" in banner.dataset;

  function draw() {
    const isHere = url === location.pathname;
    banner.hidden = !url || isHere;
    if (url) link.href = url;
    if (isHere && wasMatch) remember("sessionStorage", "called", url);
  }

  onAddressChange(draw);
  new LiveSocket("/ws/me/", {
    outlivesPage: true,
    version: () => version,
    beat(beat) {
      showUnread(beat.unread_notices);
      if (beat.unread_notices > unread) refreshReminders();
      unread = beat.unread_notices ?? 0;
    },
    message(seat) {
      // A seat that they took themselves must not drag their other tabs and devices along.
      const isMatch = seat.kind === "match";
      // They may have been marked absent. At the table itself, the view says whether they were.
      if (wasMatch && !isMatch && url !== location.pathname) refreshReminders();
      url = seat.table && tableUrl(seat.table);
      wasMatch = isMatch;
      version = seat.version;
      draw();
      // Remembered, so that the Back button is not answered by the same summons again.
      const isNew = url !== known && url !== recall("sessionStorage", "called");
      if (isNew && isMatch && !banner.hidden && "follow" in banner.dataset) {
        remember("sessionStorage", "called", url);
        navigateTo(url);
      }
    },
  });
}
