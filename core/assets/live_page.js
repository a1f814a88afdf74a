// Keeps a server-rendered page current: when its subject changes, the page fetches itself and
// patches each `data-live` part that differs.

import { Idiomorph } from "idiomorph";
import { tickCountdowns } from "./countdown.js";
import { parsePage } from "./dom.js";
import { pageSignal } from "./navigation.js";
import { LiveSocket } from "./socket.js";

const TAP_MS = 500;
const MIN_PAUSE_MS = 700;
// A large event's page is slow to make, so its readers ask less often when the server is busy.
const PAUSE_FACTOR = 4;
const MAX_PAUSE_MS = 15_000;

/** Options for a fetch that a page makes by itself. The server does not count it as a visit. */
export const REFRESH = { cache: "no-store", redirect: "error", headers: { "X-Live-Refresh": "1" } };

/**
 * A part's markup, less what differs on every fetch. A part that has not changed is left alone,
 * with whatever is being typed into it.
 * @param {Element} part
 */
const fingerprint = (part) => part.outerHTML.replace(/"csrfmiddlewaretoken" value="\w+"/g, "");

/**
 * What the reader has opened or ticked stays so, if it has an id. A custom element draws itself:
 * a miniature is left to do so, and any other is told when it has been `patched`.
 * @param {Element} old
 * @param {Element} part
 */
function patch(old, part) {
  Idiomorph.morph(old, part, {
    callbacks: {
      beforeNodeMorphed: (node, fresh) =>
        !(node.localName === "gorb-miniature" && node.id === fresh.id),
      beforeAttributeUpdated: (name, node) =>
        !(node.id && (name === "open" || (name === "checked" && node.type === "checkbox"))),
      afterNodeMorphed: (node) => node.patched?.(),
    },
  });
}

/** Safari does not keep the reader's place when something above it grows. */
function preserveScroll(change) {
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

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let pressedAt = -Infinity;
addEventListener("pointerdown", (event) => {
  pressedAt = event.timeStamp;
});

/** A button must not move, or turn into another, under a finger. */
function tapEnded() {
  const left = pressedAt + TAP_MS - performance.now();
  return left > 0 && sleep(left);
}

/**
 * `root` names the socket and the version on show, and with `data-crowd` says that the page can
 * wait its turn. `patched` is called after each refresh, and other `handlers` go to `LiveSocket`.
 */
export function keepLive(root, { patched = () => {}, ...handlers } = {}) {
  const signal = pageSignal();
  const shown = new Map();
  for (const part of document.querySelectorAll("[data-live]"))
    shown.set(part.id, fingerprint(part));
  let version = Number(root.dataset.version);
  let latestVersion = version;
  let spreadMs = 0;
  let wanted = false;
  let isBusy = false;

  async function fetchAndPatch() {
    if (signal.aborted) return;
    const headers = { ...REFRESH.headers, "X-Live-Version": String(version) };
    const response = await fetch(location.href, { ...REFRESH, headers, signal });
    if (!response.ok) return;
    const page = parsePage(await response.text());
    await tapEnded();
    if (signal.aborted) return;
    version = Number(page.querySelector("[data-follows]").dataset.version);
    preserveScroll(() => {
      for (const part of page.querySelectorAll("[data-live]")) {
        const markup = fingerprint(part);
        if (shown.get(part.id) === markup) continue;
        shown.set(part.id, markup);
        const old = document.getElementById(part.id);
        if (old) patch(old, part);
      }
      tickCountdowns();
      patched();
    });
  }

  /** In a crowd each page fetches once in the spread, at a moment of its own. */
  async function refresh() {
    wanted = true;
    if (isBusy) return;
    isBusy = true;
    while (wanted && !document.hidden) {
      const offset = Math.random();
      await sleep(offset * spreadMs);
      wanted = false;
      const began = performance.now();
      // After a failure the version stays behind, and the next heartbeat tries again.
      await fetchAndPatch().catch(() => {});
      const pause = Math.min(PAUSE_FACTOR * (performance.now() - began), MAX_PAUSE_MS);
      await sleep(Math.max(MIN_PAUSE_MS, pause, (1 - offset) * spreadMs));
    }
    isBusy = false;
  }

  /** A heartbeat says as much as a push does, and is all that a crowd gets. */
  function receive(message) {
    latestVersion = message.version;
    spreadMs = (message.spread_seconds ?? 0) * 1000;
    if (latestVersion !== version) refresh();
  }

  const path = root.dataset.follows + ("crowd" in root.dataset ? "?patient=page" : "");
  new LiveSocket(path, { ...handlers, version: () => latestVersion, message: receive, beat: receive });
  const { everyMs } = root.dataset;
  if (everyMs) setInterval(() => isBusy || refresh(), Number(everyMs));
  // A hidden page does not fetch, and a sleeping phone's countdowns fall behind.
  document.addEventListener("visibilitychange", refresh, { signal });
}
