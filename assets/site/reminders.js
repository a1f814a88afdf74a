// Keeps current the banners that ask a member to check in or come back, or an organizer to come.
// At a table, the same fetch brings the organizer's word, and what follows once it has closed.

import { tickCountdowns } from "./countdown.js";
import { byId, parsePage } from "./dom.js";
import { putOffMs, REFRESH } from "./live_page.js";

const RETRY_MS = 15_000;

/** Two rulings can read the same, so the id of the one shown counts too. */
const gist = (part) => [part.textContent, part.querySelector("[name=read]")?.value].join();

const soonest = (parts) => Math.min(...parts.map((part) => part.dataset.againMs ?? Infinity));

/** Returns a function that looks again at once. Otherwise the server says when to. */
export function keepReminding(root) {
  const parts = [root, byId("what-next")].filter(Boolean);
  let timer = 0;

  function lookAgainIn(ms) {
    clearTimeout(timer);
    if (Number.isFinite(ms)) timer = setTimeout(look, ms);
  }

  async function look() {
    try {
      const response = await fetch(root.dataset.url, REFRESH);
      if (!response.ok) return lookAgainIn(putOffMs(response) || RETRY_MS);
      const page = parsePage(await response.text());
      const fresh = parts.map((part) => page.getElementById(part.id));
      for (const [at, part] of parts.entries()) {
        if (gist(fresh[at]) !== gist(part)) part.replaceChildren(...fresh[at].childNodes);
      }
      tickCountdowns();
      lookAgainIn(soonest(fresh));
    } catch {
      lookAgainIn(RETRY_MS);
    }
  }

  // Sent from here, so that answering does not take anybody away from a hand.
  root.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    const request = { ...REFRESH, method: "POST", body: new FormData(form), redirect: "manual" };
    const response = await fetch(form.action, request).catch(() => null);
    if (response?.ok) look();
    else if (response) form.querySelector("a").click(); // its page says why not
  });

  document.addEventListener("visibilitychange", () => document.hidden || look());
  lookAgainIn(soonest(parts));
  return look;
}
