// The projector's page, which runs unattended: it cycles through its panels and runs the clock.

import { formatDuration } from "../../core/assets/countdown.js";
import { byId, setText } from "../../core/assets/dom.js";
import { keepLive } from "../../core/assets/live_page.js";

const PAGE_MS = 10_000;
// Only the seating is shown for this long after a round is seated, while players find their tables.
const SEATING_ONLY_MS = 90_000;
// Once there is a podium, a long list is cut to this many pages, so that the podium soon returns.
const LAST_PAGES = 3;

let clockReadAt = performance.now();
let shown = { subject: "", panel: "", page: 0, since: 0 };

/**
 * The server's times count from when they arrived, so a wrong clock on the device does not matter.
 */
function readClock() {
  const clock = byId("clock");
  const passed = performance.now() - clockReadAt;
  return {
    left: Number(clock.dataset.leftMs) - passed,
    elapsed: Number(clock.dataset.elapsedMs) + passed,
  };
}

function drawClock() {
  const clock = byId("clock");
  const { left, elapsed } = readClock();
  const seconds = Number.isNaN(left) ? Math.floor(elapsed / 1000) : Math.ceil(left / 1000);
  const time = clock.querySelector(".time");
  setText(time, Number.isNaN(seconds) ? "" : formatDuration(Math.max(0, seconds)));
  time.classList.toggle("long", seconds >= 3600);
  if (left <= 0) setText(clock.querySelector(".label"), clock.dataset.atZero);
}

function panels() {
  const all = [...byId("panels").children];
  const seating = byId("seating");
  return seating && readClock().elapsed < SEATING_ONLY_MS ? [seating] : all;
}

/** A list flows into columns, and those that overflow to the right are its later pages. */
function pagesOf(panel) {
  const flow = panel.querySelector(".flow");
  const gap = Number.parseFloat(getComputedStyle(flow).columnGap);
  const step = flow.getBoundingClientRect().width + gap;
  return { flow, step, count: Math.ceil((flow.scrollWidth + gap) / step - 0.05) };
}

function drawPanel() {
  const now = performance.now();
  const due = panels();
  // A new round, or the final results, are shown at once and from their first page.
  const subject = `${byId("panels").dataset.round} ${due[0].id}`;
  let at = due.findIndex((panel) => panel.id === shown.panel);
  if (at < 0 || subject !== shown.subject) {
    at = 0;
    shown = { subject, panel: due[0].id, page: 0, since: now };
  } else if (now - shown.since >= PAGE_MS * (due[at].dataset.lasts ?? 1)) {
    shown = { ...shown, page: shown.page + 1, since: now };
  }
  if (shown.page >= Math.min(pagesOf(due[at]).count, byId("winners") ? LAST_PAGES : Infinity)) {
    at = (at + 1) % due.length;
    shown = { subject, panel: due[at].id, page: 0, since: now };
  }
  for (const panel of byId("panels").children) panel.classList.toggle("shown", panel === due[at]);
  const { flow, step, count } = pagesOf(due[at]);
  flow.style.translate = `${-shown.page * step}px`;
  setText(byId("page-number"), count > 1 ? `${shown.page + 1} / ${count}` : "");
}

function draw() {
  drawClock();
  drawPanel();
}

/**
 * Keeps the screen on. Browsers allow this only over HTTPS or on localhost, and release the lock
 * when the tab is hidden.
 */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

keepLive(document.body, {
  status: (isUp) => byId("offline").toggleAttribute("hidden", isUp),
  signedOut: () => location.reload(), // the page then goes on as a visitor's
  patched() {
    clockReadAt = performance.now();
    draw();
  },
});
setInterval(draw, 250);
draw();
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
