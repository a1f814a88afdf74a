// Stops a double tap from submitting two forms. The server's part is in
// `gorbclub/middleware/repeated_forms.py`, which gives a repeated request the first one's response.

import { isDoubleTap } from "./double_taps.js";
import { recall, remember } from "./storage.js";

const LAST_TAP = "form-tap";

let shownAt = Date.now();
let isMouse = true;

/**
 * Ignores the second tap of a double tap that lands on the next page. A fast server has already
 * sent that page, and the button in the same place may now be Withdraw, or the next row's Revoke.
 * @param {MouseEvent} tap
 */
function ignoreSecondTap(tap) {
  if (!tap.detail) return; // from a keyboard or a screen reader
  // Use the time of the tap itself: a phone that is busy with a new page handles it much later.
  const now = Date.now() - (performance.now() - tap.timeStamp);
  const [at, x, y] = recall("sessionStorage", LAST_TAP).split(" ").map(Number);
  const isClose = isDoubleTap(Math.abs(now - at), tap.clientX - x, tap.clientY - y);
  // The operating system counts mouse clicks in `detail`, even across a page load.
  if (isClose && (!isMouse || tap.detail > 1)) {
    tap.preventDefault();
    tap.stopPropagation();
    return;
  }
  const button = tap.target.closest("button, [type=submit]");
  if (button?.type === "submit" && button.form?.method === "post") {
    remember("sessionStorage", LAST_TAP, [now, tap.clientX, tap.clientY].join(" "));
  }
}

export function guardAgainstDoubleSubmit() {
  document.addEventListener("pointerdown", (press) => {
    isMouse = press.pointerType === "mouse";
  });
  document.addEventListener("click", ignoreSecondTap, { capture: true });

  // A user who goes back to a page and submits its form again means to, so `shown_at` changes.
  addEventListener("pageshow", (event) => {
    if (event.persisted) shownAt = Date.now();
  });
  document.addEventListener("formdata", ({ target, formData }) => {
    if (target.method === "post") formData.set("shown_at", shownAt);
  });

  // A page with a form's errors is the response to a POST. This stops Reload and Back resending it.
  history.replaceState(history.state, "");
}
