// Keeps current the banners that ask a member to check in or come back, or an organizer to come.

import { parsePage } from "./dom.js";
import { leaveFor } from "./leaving.js";
import { REFRESH } from "./live_page.js";

const RETRY_MS = 15_000;

/** Returns a function that looks again at once. Otherwise the server says when to. */
export function keepReminding(root) {
  let timer = 0;

  function lookAgainIn(ms) {
    clearTimeout(timer);
    if (ms) timer = setTimeout(look, Number(ms));
  }

  async function look() {
    try {
      const response = await fetch(root.dataset.url, REFRESH);
      const page = parsePage(await response.text());
      const fresh = page.getElementById(root.id);
      if (fresh.textContent !== root.textContent) root.replaceChildren(...fresh.childNodes);
      lookAgainIn(fresh.dataset.againMs);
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
    else if (response) leaveFor(form.querySelector("a").href); // which says why not
  });

  document.addEventListener("visibilitychange", () => document.hidden || look());
  lookAgainIn(root.dataset.againMs);
  return look;
}
