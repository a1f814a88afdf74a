// Keeps current the banners that ask a member to check in or come back, or an organizer to come.
// At a table, the same fetch brings the organizer's word.

import { byId, parsePage } from "../../core/assets/dom.js";
import { REFRESH } from "../../core/assets/live_page.js";
import { onAddressChange } from "../../core/assets/navigation.js";

const RETRY_MS = 15_000;
/** So a field of any size asks no more than 25 times a second in all. */
const MS_PER_PLAYER = 40;

const root = byId("reminders");
let timer = 0;
let crowd = 0;

/** Two rulings can read the same, so the id of the one shown counts too. */
const fingerprint = (part) => [part.textContent, part.querySelector("[name=read]")?.value].join();

/** @param {number | string | undefined} ms Undefined for never. */
function refreshIn(ms) {
  clearTimeout(timer);
  if (ms !== undefined) timer = setTimeout(refresh, Number(ms));
}

async function refresh() {
  try {
    const response = await fetch(root.dataset.url, REFRESH);
    if (!response.ok) return refreshIn(RETRY_MS);
    const fresh = parsePage(await response.text()).getElementById(root.id);
    if (fingerprint(fresh) !== fingerprint(root)) root.replaceChildren(...fresh.childNodes);
    refreshIn(fresh.dataset.againMs);
  } catch {
    refreshIn(RETRY_MS);
  }
}

/** Something has happened that may need a banner. Otherwise the server says when to look. */
export function refreshReminders() {
  if (root) refreshIn(Math.random() * crowd * MS_PER_PLAYER);
}

/** @param {number} players How many may get the same notice at once, such as that of the prizes. */
export function setCrowdSize(players) {
  crowd = players;
}

export function startReminders() {
  if (!root) return;
  // Sent from here, so that answering does not take anybody away from a hand.
  root.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    const request = { ...REFRESH, method: "POST", body: new FormData(form), redirect: "manual" };
    const response = await fetch(form.action, request).catch(() => null);
    if (response?.ok) refresh();
    else if (response) form.querySelector("a").click(); // its page says why not
  });

  onAddressChange(() => {
    root.dataset.url = root.dataset.tableUrl;
    crowd = 0;
    if (root.children.length) refresh(); // a seat may have settled what they ask for
  });
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  refreshIn(root.dataset.againMs);
}
