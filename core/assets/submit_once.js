// The browser's half of handling a form once. The server gives a repeat the first one's answer.

import { isDoubleTap } from "./double_taps.js";
import { recall, remember } from "./storage.js";

const LAST_TAP = "form-tap";

let shownAt = Date.now();
let isMouse = true;

/**
 * A quick server has drawn the next page before the second tap of a pair lands. The button in
 * that place may now be Withdraw, or the next row's Revoke.
 * @param {MouseEvent} tap
 */
function ignoreSecondTap(tap) {
  if (!tap.detail) return; // from a keyboard or a screen reader
  // When the finger came down: a phone that is busy with a new page handles the tap much later.
  const now = Date.now() - (performance.now() - tap.timeStamp);
  const [at, x, y] = recall("sessionStorage", LAST_TAP).split(" ").map(Number);
  const isClose = isDoubleTap(Math.abs(now - at), tap.clientX - x, tap.clientY - y);
  // The system counts a mouse's clicks, from one page to the next too.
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
