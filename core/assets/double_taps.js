// Ignores the second tap of an accidental double tap. It would land on whatever has replaced the
// first tap's target: the next card, another button or a link.

const DOUBLE_TAP_MS = 400;
/** This is less than the distance between two cards, so a quick tap on another card counts. */
const DOUBLE_TAP_PX = 32;
/** A second tap sooner than this is an accident, even where the page asks for two taps. */
const BOUNCE_MS = 150;
/** These controls stay in place, so a second tap on one is meant to undo the first. */
const SWITCHES = "label, summary, input";

/**
 * @param {number} ms Between two taps.
 * @param {number} dx
 * @param {number} dy
 */
export const isDoubleTap = (ms, dx, dy) => ms < DOUBLE_TAP_MS && Math.hypot(dx, dy) < DOUBLE_TAP_PX;

/**
 * @param {Window | HTMLElement} root
 * @param {string} [tappedTwice] A selector for whatever is waiting for a second tap.
 */
export function ignoreDoubleTaps(root, tappedTwice) {
  let isMouse = true;
  /** @type {MouseEvent | null} */
  let first = null;

  /** @param {MouseEvent} click */
  function isSecondTap({ target, detail, timeStamp, clientX, clientY }) {
    if (!first || target.closest(SWITCHES)?.contains(first.target)) return false;
    // A click on a label causes a second click, on its checkbox.
    if (first.target.closest("label")?.control === target) return false;
    // The operating system counts mouse clicks in `detail`. Not every browser counts taps.
    if (isMouse) return detail > 1;
    const gap = timeStamp - first.timeStamp;
    if (tappedTwice && target.closest(tappedTwice)) return gap < BOUNCE_MS;
    return isDoubleTap(gap, clientX - first.clientX, clientY - first.clientY);
  }

  // Safari reports every click as a mouse click, so the pointer type comes from `pointerdown`.
  root.addEventListener("pointerdown", (event) => {
    isMouse = event.pointerType === "mouse";
  });
  root.addEventListener(
    "click",
    (event) => {
      if (!event.detail) return; // from a keyboard or a screen reader
      if (isSecondTap(event)) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else first = event;
    },
    { capture: true },
  );
}
