// Keeps a server-rendered page current: when its subject changes, the page fetches itself and
// swaps in each `data-live` part that differs.

import { tickCountdowns } from "./countdown.js";
import { parsePage } from "./dom.js";
import { LiveSocket } from "./socket.js";

const TAP_MS = 500;
const REST_MS = 700;
// A large event's page is slow to make, so its readers ask less often when the server is busy.
const REST_PER_WAIT = 4;
const LONGEST_REST_MS = 15_000;
const TOO_MANY_REQUESTS = 429;

/** Options for a fetch that a page makes by itself. The server does not count it as a visit. */
export const REFRESH = { cache: "no-store", redirect: "error", headers: { "X-Live-Refresh": "1" } };

/** How long to wait, if the server is too busy and says to ask later. */
export const putOffMs = (response) =>
  response.status === TOO_MANY_REQUESTS &&
  (Number(response.headers.get("Retry-After")) + Math.random()) * 1000;

/** A part's markup, less what differs on every fetch. Unchanged parts keep focus and scrolling. */
function fingerprint(part) {
  const copy = part.cloneNode(true);
  for (const token of copy.querySelectorAll("[name=csrfmiddlewaretoken]")) token.remove();
  return copy.outerHTML;
}

/**
 * What the reader has scrolled, opened, ticked or focused stays so, if it has an id.
 * A scroller marked `data-following` is where its script put it, and may be put somewhere else.
 */
function replace(old, part) {
  const states = [...old.querySelectorAll("[id]")].map((each) => ({
    id: each.id,
    scrollLeft: each.scrollLeft,
    isScrolled: each.scrollWidth > each.clientWidth && !each.hasAttribute("data-following"),
    open: each.open,
    checked: each.checked,
    hasFocus: each === document.activeElement,
  }));
  old.replaceWith(part);
  const kept = states.map((state) => [document.getElementById(state.id), state]);
  for (const [now, { open, checked, hasFocus }] of kept) {
    if (now instanceof HTMLDetailsElement) now.open = open;
    if (now?.type === "checkbox") now.checked = checked;
    if (hasFocus) now?.focus({ preventScroll: true });
  }
  for (const [now, { isScrolled, scrollLeft }] of kept) {
    if (!now || !isScrolled) continue;
    now.scrollLeft = scrollLeft;
    now.dispatchEvent(new Event("scroll")); // at once, since a bracket's height depends on it
  }
}

/** A browser keeps the reader's place by an element, and loses it when that one is replaced. */
function keepingPlace(change) {
  const parts = [...document.querySelectorAll("[data-live]")].map((part) => ({
    id: part.id,
    box: part.getBoundingClientRect(),
  }));
  const onScreen = parts.filter(({ box }) => box.height && box.bottom > 0 && box.top < innerHeight);
  const [highest] = scrollY ? onScreen.sort((one, other) => one.box.top - other.box.top) : [];
  change();
  const now = highest && document.getElementById(highest.id).getBoundingClientRect();
  if (now?.height && now.top !== highest.box.top) scrollBy(0, now.top - highest.box.top);
}

let pressedAt = -Infinity;
addEventListener("pointerdown", (event) => {
  pressedAt = event.timeStamp;
});

/** A button that is replaced under a finger loses its tap. */
function tapEnded() {
  const left = pressedAt + TAP_MS - performance.now();
  return left > 0 && new Promise((resolve) => setTimeout(resolve, left));
}

/** `root` names the socket and the version on show. `handlers` are passed on to `LiveSocket`. */
export function keepLive(root, handlers = {}) {
  const shown = new Map();
  for (const part of document.querySelectorAll("[data-live]"))
    shown.set(part.id, fingerprint(part));
  let version = Number(root.dataset.version);
  let heard = version;
  let wanted = false;
  let fetching = false;

  /** Returns how long to wait, if the server is too busy and says to ask later. */
  async function swap() {
    const response = await fetch(location.href, REFRESH);
    const later = putOffMs(response);
    if (later) {
      wanted = true;
      return later;
    }
    if (!response.ok) return;
    const page = parsePage(await response.text());
    await tapEnded();
    keepingPlace(() => {
      for (const part of page.querySelectorAll("[data-live]")) {
        const print = fingerprint(part);
        if (shown.get(part.id) === print) continue;
        shown.set(part.id, print);
        const old = document.getElementById(part.id);
        if (old) replace(old, part);
      }
      tickCountdowns();
    });
    version = Number(page.querySelector("[data-follows]").dataset.version);
  }

  async function refresh() {
    wanted = true;
    if (fetching) return;
    fetching = true;
    while (wanted) {
      wanted = false;
      const began = performance.now();
      // After a failure the version stays behind, and the next heartbeat tries again.
      const later = await swap().catch(() => {});
      const rest = Math.min(REST_PER_WAIT * (performance.now() - began), LONGEST_REST_MS);
      await new Promise((resolve) => setTimeout(resolve, Math.max(REST_MS, later || rest)));
    }
    fetching = false;
  }

  new LiveSocket(root.dataset.follows, {
    // A page that is waiting its turn knows that it is behind, and need not ask at every heartbeat.
    version: () => (fetching ? heard : version),
    ...handlers,
    message: (news) => {
      heard = news.version;
      if (heard !== version) refresh();
    },
  });
  const { everyMs } = root.dataset;
  if (everyMs) setInterval(() => document.hidden || fetching || refresh(), Number(everyMs));
  // A sleeping phone stops its timers, which leaves countdowns behind.
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
