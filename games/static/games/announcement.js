// The organizer's latest word. It stays until it is dismissed, and a reload does not bring it back.

import { setText } from "./dom.js";

const KEY = `announcement:${location.pathname}`;

/** Returns whether it has just appeared. */
export function drawAnnouncement(banner, text) {
  const words = banner.querySelector("p");
  const isNew = words.textContent !== text;
  setText(words, text);
  banner.hidden = !text || sessionStorage.getItem(KEY) === text;
  banner.querySelector("button").onclick = () => {
    sessionStorage.setItem(KEY, text);
    banner.hidden = true;
  };
  return isNew && !banner.hidden;
}
