// @ts-check
// Makes a phone vibrate when the table needs its player. No browser on an iPhone can.

/**
 * Milliseconds on and off, under the names of the sounds that they go with.
 * @type {Record<string, number[]>}
 */
const PATTERNS = { turn: [70], hurry: [120, 80, 120], gorb: [60, 60, 60, 60, 240] };

/** A computer's browser may have the function, but has nothing to shake. */
export const canVibrate = "vibrate" in navigator && matchMedia("(any-pointer: coarse)").matches;

/** @param {string} name */
export function vibrate(name) {
  if (canVibrate && name in PATTERNS) navigator.vibrate(PATTERNS[name]);
}
