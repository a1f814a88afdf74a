// The second half of a double tap would land on whatever took the first one's place: the next card,
// another button, a link. So it is dropped before anything hears it.

const DOUBLE_TAP_MS = 400;
/** Less than the distance between two cards, so that a quick tap on another one still counts. */
const DOUBLE_TAP_PX = 32;
/** A second tap sooner than this is a thumb's bounce, even where a second tap is asked for. */
const BOUNCE_MS = 150;
/** These stay in place, and a second tap plainly undoes the first. */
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
  function isSecondHalf({ target, detail, timeStamp, clientX, clientY }) {
    if (!first || target.closest(SWITCHES)?.contains(first.target)) return false;
    // A label passes its click on to its box.
    if (first.target.closest("label")?.control === target) return false;
    // The system counts a mouse's clicks. Browsers differ on whether they count taps.
    if (isMouse) return detail > 1;
    const gap = timeStamp - first.timeStamp;
    if (tappedTwice && target.closest(tappedTwice)) return gap < BOUNCE_MS;
    return isDoubleTap(gap, clientX - first.clientX, clientY - first.clientY);
  }

  // Safari calls every click a mouse's, so the kind of pointer is read from the press.
  root.addEventListener("pointerdown", (event) => {
    isMouse = event.pointerType === "mouse";
  });
  root.addEventListener(
    "click",
    (event) => {
      if (!event.detail) return; // from a keyboard or a screen reader
      if (isSecondHalf(event)) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else first = event;
    },
    { capture: true },
  );
}
