// Keeps a server-rendered page current. When its socket reports a new version, the page fetches its
// own address, and Idiomorph patches each `data-live` part that has changed.

import { Idiomorph } from "idiomorph";
import { tickCountdowns } from "./countdown.js";
import { parsePage } from "./dom.js";
import { pageSignal } from "./navigation.js";
import { LiveSocket } from "./socket.js";

const TAP_MS = 500;
const MIN_PAUSE_MS = 700;
// A page pauses for this many times as long as its last fetch took, so a busy server is asked less
// often.
const PAUSE_FACTOR = 4;
const MAX_PAUSE_MS = 15_000;

/** Options for a background fetch. The server does not count such a request as a visit. */
export const REFRESH = { cache: "no-store", redirect: "error", headers: { "X-Live-Refresh": "1" } };

/**
 * Returns a part's markup without the CSRF token, which differs on every fetch. A part with the
 * same fingerprint as before is not patched, so text being typed into it survives.
 * @param {Element} part
 */
const fingerprint = (part) => part.outerHTML.replace(/"csrfmiddlewaretoken" value="\w+"/g, "");

/**
 * Morphs `old` into `part`. An element with an id stays open or ticked as the user left it. A
 * miniature draws itself and is skipped. Any other custom element has its `patched` method called.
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

/** Runs `change` and keeps the scroll position, which Safari loses when content above it grows. */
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

/** Waits until a tap is over, so that no button moves or changes under a finger. */
function tapEnded() {
  const left = pressedAt + TAP_MS - performance.now();
  return left > 0 && sleep(left);
}

/**
 * Starts keeping the page current. `root` has the socket's path in `data-follows` and the version
 * shown in `data-version`. With `data-crowd`, the server may delay updates while many pages are
 * open. `patched` is called after each refresh, and other `handlers` go to `LiveSocket`.
 * @param {Element} root
 * @param {{patched?: () => void, status?: (isUp: boolean) => void}} [handlers]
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

  /** When many pages are open, each fetches at a random moment within `spreadMs`. */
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

  /** Handles pushes and heartbeats alike. When many pages are open, they get only heartbeats. */
  function receive(message) {
    latestVersion = message.version;
    spreadMs = (message.spread_seconds ?? 0) * 1000;
    if (latestVersion !== version) refresh();
  }

  const path = root.dataset.follows + ("crowd" in root.dataset ? "?patient=page" : "");
  new LiveSocket(path, {
    ...handlers,
    version: () => latestVersion,
    message: receive,
    beat: receive,
  });
  const { everyMs } = root.dataset;
  if (everyMs) setInterval(() => isBusy || refresh(), Number(everyMs));
  // A hidden page does not fetch, and countdowns fall behind while a phone sleeps.
  document.addEventListener("visibilitychange", refresh, { signal });
}
