// Keeps a server-rendered page current: when its subject changes, the page fetches itself and
// swaps in each `data-live` part that differs.

import { tickCountdowns } from "./countdown.js";
import { LiveSocket } from "./socket.js";

const REST_MS = 700;

/** A part's markup, less what differs on every fetch. Unchanged parts keep focus and scrolling. */
function fingerprint(part) {
  const copy = part.cloneNode(true);
  for (const token of copy.querySelectorAll("[name=csrfmiddlewaretoken]")) token.remove();
  return copy.outerHTML;
}

export function keepLive(root) {
  const shown = new Map();
  for (const part of document.querySelectorAll("[data-live]"))
    shown.set(part.id, fingerprint(part));
  let version = Number(root.dataset.version);
  let wanted = false;
  let fetching = false;

  async function swap() {
    const response = await fetch(location.href, {
      cache: "no-store",
      redirect: "error",
      headers: { "X-Live-Refresh": "1" },
    });
    if (!response.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of page.querySelectorAll("[data-live]")) {
      const print = fingerprint(part);
      if (shown.get(part.id) === print) continue;
      shown.set(part.id, print);
      document.getElementById(part.id)?.replaceWith(part);
    }
    version = Number(page.querySelector("[data-follows]").dataset.version);
    tickCountdowns();
  }

  async function refresh() {
    wanted = true;
    if (fetching) return;
    fetching = true;
    while (wanted) {
      wanted = false;
      // After a failure the version stays behind, and the next heartbeat tries again.
      await swap().catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
    fetching = false;
  }

  new LiveSocket(root.dataset.follows, {
    version: () => version,
    message: (news) => news.version !== version && refresh(),
  });
  // A sleeping phone stops its timers, which leaves countdowns behind.
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
