// The organizer's latest word. It stays until it is dismissed, and a reload does not bring it back.

import { setText } from "../site/dom.js";
import { recall, remember } from "../site/storage.js";

const KEY = `announcement:${location.pathname}`;

/** Returns whether it has just appeared. */
export function drawAnnouncement(banner, text) {
  const words = banner.querySelector("span");
  const isNew = words.textContent !== text;
  setText(words, text);
  banner.hidden = !text || recall("sessionStorage", KEY) === text;
  banner.querySelector("button").onclick = () => {
    remember("sessionStorage", KEY, text);
    banner.hidden = true;
  };
  return isNew && !banner.hidden;
}
