// Refreshes the banners that ask a member to check in or come back, or call an organizer to a
// table. At a table, they also show an organizer's ruling or answer.

import { byId, parsePage } from "../../core/assets/dom.js";
import { REFRESH } from "../../core/assets/live_page.js";
import { onAddressChange } from "../../core/assets/navigation.js";

const RETRY_MS = 15_000;
/** Refreshes are spread by this much for each player, which makes at most 25 a second in all. */
const MS_PER_PLAYER = 40;

const root = byId("reminders");
let timer = 0;
let crowd = 0;

/** Two rulings can have the same text, so the id of the one shown is compared too. */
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

/** Refreshes soon, after something that may need a banner. The server times all other refreshes. */
export function refreshReminders() {
  if (root) refreshIn(Math.random() * crowd * MS_PER_PLAYER);
}

/** @param {number} players How many may get the same notice at once, as when prizes are paid. */
export function setCrowdSize(players) {
  crowd = players;
}

export function startReminders() {
  if (!root) return;
  // The form is sent in the background, so that answering does not take a player away from a hand.
  root.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    const request = { ...REFRESH, method: "POST", body: new FormData(form), redirect: "manual" };
    const response = await fetch(form.action, request).catch(() => null);
    if (response?.ok) refresh();
    else if (response) form.querySelector("a").click(); // the linked page explains the refusal
  });

  onAddressChange(() => {
    root.dataset.url = root.dataset.tableUrl;
    crowd = 0;
    if (root.children.length) refresh(); // taking the seat may have made a banner obsolete
  });
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  refreshIn(root.dataset.againMs);
}
