// The browser's half of handling a form once. The server gives a repeat the first one's answer.

import { recall, remember } from "./storage.js";

const BOUNCE_MS = 400;
const BOUNCE_PX = 24;
const LAST_TAP = "form-tap";

let shownAt = Date.now();

/**
 * A quick server has drawn the next page before the second tap of a pair lands. The button in
 * that place may now be Withdraw, or the next row's Revoke.
 * @param {MouseEvent} tap
 */
function ignoreBounce(tap) {
  if (!tap.detail) return; // a key, which does not bounce
  const [at, x, y] = recall("sessionStorage", LAST_TAP).split(" ").map(Number);
  const isSoon = Math.abs(Date.now() - at) < BOUNCE_MS;
  if (isSoon && Math.hypot(tap.clientX - x, tap.clientY - y) < BOUNCE_PX) {
    tap.preventDefault();
    tap.stopPropagation();
    return;
  }
  const button = tap.target.closest("button, [type=submit]");
  if (button?.type === "submit" && button.form?.method === "post") {
    remember("sessionStorage", LAST_TAP, [Date.now(), tap.clientX, tap.clientY].join(" "));
  }
}

export function guardForms() {
  document.addEventListener("click", ignoreBounce, { capture: true });

  // Whoever comes back to a page and sends its form again means it.
  addEventListener("pageshow", (event) => {
    if (event.persisted) shownAt = Date.now();
  });
  document.addEventListener("formdata", ({ target, formData }) => {
    if (target.method === "post") formData.set("shown_at", shownAt);
  });

  // A page that shows a form's errors answers a POST. Reload and Back then need not send it again.
  history.replaceState(history.state, "");
}
